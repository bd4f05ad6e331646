import type { Field } from '../source';
import type { Hits } from './field-finder';
import type { Found, Path } from './path';

/** Takes each field of a row from the best of its candidates that holds a usable value, and notes which that was. */
export class Picker {
  readonly used: Partial<Record<Field, Path>> = {};

  constructor(readonly hits: Hits) {}

  pick<Value>(field: Field, read: (value: unknown, found: Found) => Value | undefined): Value | undefined {
    for (const hit of this.hits[field] ?? []) {
      const value = read(hit.value, hit);
      if (value === undefined) continue;
      this.used[field] = hit.path;
      return value;
    }
    return undefined;
  }

  /** A list runs parallel to the samples. A single value cannot be shared out among several. */
  pickFor<Value>(
    field: Field,
    sample: number,
    samples: number,
    read: (value: unknown) => Value | undefined,
  ): Value | undefined {
    return this.pick(field, (value) => {
      if (Array.isArray(value)) return read(value[sample]);
      return samples === 1 ? read(value) : undefined;
    });
  }
}
