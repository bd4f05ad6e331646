import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

/** A stream of random draws that depends on its name alone. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(...name: (string | number)[]) {
    // Neighbouring seeds give correlated draws, so the whole state is hashed from the name.
    const text = name.join('/');
    this.generator = xoroshiro128plusFromState([1, 2, 3, 4].map((word) => hash(text, word)));
  }

  /** Both ends are included. */
  integer(least: number, most: number): number {
    // The package's results are doubles, on which the generator's many remainders are slow.
    return uniformInt(this.generator, least, most) | 0;
  }

  chance(percent: number): boolean {
    return this.integer(0, 99) < percent;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)]!;
  }

  /** Up to `count` distinct items, in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    const pool = items.slice();
    const size = Math.min(count, pool.length);
    for (let position = 0; position < size; position++) {
      const other = this.integer(position, pool.length - 1);
      const drawn = pool[other]!;
      pool[other] = pool[position]!;
      pool[position] = drawn;
    }
    return pool.slice(0, size);
  }

  shuffle<T>(items: readonly T[]): T[] {
    return this.sample(items, items.length);
  }
}

function hash(text: string, salt: number): number {
  let state = Math.imul(salt, 0x9e3779b9);
  for (let position = 0; position < text.length; position++) {
    state = Math.imul(state ^ text.charCodeAt(position), 0x85ebca6b);
    state = Math.imul(state ^ (state >>> 15), 0xc2b2ae35);
    state ^= state >>> 16;
  }
  return state;
}
