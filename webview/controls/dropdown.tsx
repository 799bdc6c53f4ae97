import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import './toolkit';

export interface Choice<Value> {
  value: Value;
  label: string;
}

interface Props<Value> {
  label: string;
  value: Value;
  choices: readonly Choice<Value>[];
  onChange(value: Value): void;
}

/** Each toolkit option is a custom element with its own shadow tree; a wide table's columns would take seconds. */
const mostToolkitOptions = 100;

export function namedChoices(names: readonly string[]): Choice<string>[] {
  return names.map((name) => ({ value: name, label: name }));
}

export function Dropdown<Value>({ label, value, choices, onChange }: Props<Value>): VNode {
  const element = useRef<HTMLSelectElement>(null);
  const chosen = Math.max(
    0,
    choices.findIndex((choice) => choice.value === value),
  );
  const drawn = useRef(chosen);
  // The toolkit does not notice options that change in place, so other options make another element.
  const key = choices.map((choice) => choice.label).join();
  const hadFocus = element.current !== null && element.current === document.activeElement && document.hasFocus();
  useLayoutEffect(() => {
    if (hadFocus) element.current?.focus();
  }, [key]);
  // On every draw, since a choice that was refused leaves `value` as it was. An open list is the user's to move in.
  useLayoutEffect(() => {
    if (element.current && (chosen !== drawn.current || !element.current.hasAttribute('open')))
      element.current.value = String(chosen);
    drawn.current = chosen;
  });
  const choose = (): void => {
    const choice = choices[Number(element.current?.value)];
    if (choice && choice.value !== value) onChange(choice.value);
  };
  const isLong = choices.length > mostToolkitOptions;
  const Option = isLong ? 'option' : 'vscode-option';
  const options = choices.map((choice, index) => (
    <Option value={String(index)} selected={index === chosen} title={choice.label}>
      {choice.label}
    </Option>
  ));
  const shared = { class: 'dropdown', 'aria-label': label, ref: element, onChange: choose, children: options };
  return isLong ? <select {...shared} /> : <vscode-dropdown key={key} {...shared} />;
}
