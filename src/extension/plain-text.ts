// Names and values come from the user's files. Each part of the workbench has its own markup, which they must not be read as.

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

/** Quick picks, lenses and menus draw `$(name)` as an icon. */
export function asLabel(text: string): string {
  return oneLine(text).replace(/\$\(/g, '$$\u200b(');
}

/** Notifications and the prompts of quick picks turn `[text](command:name)` into a link, and have no escape for it. */
export function asNotification(text: string): string {
  return asLabel(text).replace(/\]\(/g, ']\u200b(');
}

export function asMarkdown(text: string): string {
  return oneLine(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
