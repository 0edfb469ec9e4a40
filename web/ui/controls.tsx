import type { Note } from 'betahat';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
  /** The label is then for screen readers alone. */
  bare?: boolean;
  disabled?: boolean;
  invalid?: boolean;
}

export function Select<Value>({ label, value, options, onChange, bare, disabled, invalid }: SelectProps<Value>) {
  const id = useId();
  return (
    <span class="field">
      <label for={id} class={bare ? 'visually-hidden' : undefined}>
        {label}
      </label>
      <select
        id={id}
        disabled={disabled}
        aria-invalid={invalid || undefined}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([option, text]) => (
          <option selected={option === value}>{text}</option>
        ))}
      </select>
    </span>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onInput(value: string): void;
}

export function TextField({ label, value, placeholder, onInput }: TextFieldProps) {
  const id = useId();
  return (
    <span class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        placeholder={placeholder}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </span>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, disabled, children }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export function Notes({ notes }: { notes: readonly Pick<Note, 'message'>[] }) {
  if (!notes.length) return null;
  return (
    <ul class="notes">
      {notes.map(({ message }) => (
        <li>{message}</li>
      ))}
    </ul>
  );
}
