import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Choice } from './select';

interface Props<T> {
  label: string;
  value: T;
  choices: Choice<T>[];
  look?: 'segments' | 'tabs';
  onChange: (value: T) => void;
}

/** One of a few choices, all in view. Radio buttons underneath bring the arrow keys with them. */
export function Switch<T>({ label, value, choices, look = 'segments', onChange }: Props<T>): JSX.Element {
  const name = useId();
  return (
    <div class={`switch ${look}`} role="radiogroup" aria-label={label}>
      {choices.map(([choice, text]) => (
        <label>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          {text}
        </label>
      ))}
    </div>
  );
}
