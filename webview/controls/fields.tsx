import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import './toolkit';

const inputOf = (event: Event): HTMLInputElement => event.currentTarget as HTMLInputElement;

interface FieldProps<Value> {
  label: string;
  value: Value;
  placeholder?: string;
  onChange(value: Value): void;
}

/** Reports every keystroke. */
export function SearchField({ label, value, onChange }: FieldProps<string>): VNode {
  return (
    <vscode-text-field class="search" value={value} placeholder={label} onInput={(e) => onChange(inputOf(e).value)}>
      <span class="unseen">{label}</span>
    </vscode-text-field>
  );
}

/** Reports on Enter or on leaving the field. */
export function TextField({ label, value, placeholder = '', onChange }: FieldProps<string>): VNode {
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return (
    <vscode-text-field
      value={draft}
      placeholder={placeholder}
      onInput={(event) => setDraft(inputOf(event).value)}
      onChange={(event) => onChange(inputOf(event).value.trim())}
    >
      <span class="unseen">{label}</span>
    </vscode-text-field>
  );
}

interface NumberProps extends Omit<FieldProps<number | undefined>, 'onChange'> {
  /** Completes "Enter …". */
  expects: string;
  /** It shows a share as a percentage. A typed number with no sign is one too, unless it lies between 0 and 1. */
  isPercent?: boolean;
  accepts(value: number): boolean;
  /** Null for an emptied field, which means the default. */
  onChange(value: number | null): void;
}

export function NumberField({ value, expects, accepts, onChange, isPercent, ...field }: NumberProps): VNode {
  const [isRefused, setRefused] = useState(false);
  const commit = (text: string): void => {
    const isScaled = text.endsWith('%') || (isPercent && Number(text) >= 1);
    const number = isScaled ? Number(`${text.replace(/\s*%$/, '')}e-2`) : Number(text);
    const isValid = text === '' || (Number.isFinite(number) && accepts(number));
    setRefused(!isValid);
    if (isValid) onChange(text === '' ? null : number);
  };
  return (
    <span class="number-field">
      <TextField
        {...field}
        value={value === undefined ? '' : isPercent ? `${Number((value * 100).toPrecision(12))}%` : String(value)}
        onChange={commit}
      />
      {isRefused && <span role="alert">Enter {expects}.</span>}
    </span>
  );
}

interface CheckboxProps {
  isChecked: boolean;
  onChange(isChecked: boolean): void;
  children: ComponentChildren;
}

export function Checkbox({ isChecked, onChange, children }: CheckboxProps): VNode {
  // The toolkit also fires `change` when the page itself sets `checked`.
  const report = (event: Event): void => {
    if (inputOf(event).checked !== isChecked) onChange(!isChecked);
  };
  return (
    <vscode-checkbox checked={isChecked} onChange={report}>
      {children}
    </vscode-checkbox>
  );
}

/** One line of a form. The control carries its own label for screen readers. */
export function FormRow(props: { label: string; hint?: string; children: ComponentChildren }): VNode {
  return (
    <div class="form-row">
      <span>{props.label}</span>
      <span>{props.children}</span>
      {props.hint && <span class="note">{props.hint}</span>}
    </div>
  );
}
