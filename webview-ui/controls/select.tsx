import type { JSX } from 'preact';

export type Choice<T> = [value: T, label: string];

interface Props<T> {
  label: string;
  value: T;
  choices: Choice<T>[];
  /** Marks a control that is narrowing the list. */
  active?: boolean;
  onChange: (value: T) => void;
}

/** A drop-down over values of any JSON type. */
export function Select<T>({ label, value, choices, active, onChange }: Props<T>): JSX.Element {
  const chosen = choices.findIndex(([candidate]) => JSON.stringify(candidate) === JSON.stringify(value));
  const change = (index: number) => choices[index] && onChange(choices[index][0]);
  return (
    <select
      aria-label={label}
      title={label}
      class={active ? 'active' : undefined}
      value={chosen}
      onChange={({ currentTarget }) => change(currentTarget.selectedIndex)}
    >
      {choices.map(([, text], index) => (
        <option value={index}>{text}</option>
      ))}
    </select>
  );
}

export function choicesOf<T extends string>(labels: Record<T, string>): Choice<T>[] {
  return Object.entries(labels) as Choice<T>[];
}
