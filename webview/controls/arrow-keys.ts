/** Moves the focus among the `data-item` elements of the list that the handler is on, and returns the one reached. */
export function moveAmongItems(event: KeyboardEvent): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[data-item]')];
  const at = items.indexOf(event.target as HTMLElement);
  if (at < 0) return undefined;
  const next = items[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[event.key] ?? -1];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}
