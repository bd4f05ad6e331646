/** A map from word hashes. Nearly every word of a trace is looked up in two of these, and a `Map` is slower at that. */
export class WordTable<T> {
  private keys: number[] = [];
  private values: (T | undefined)[] = [];
  private count = 0;

  constructor() {
    this.resize(128);
  }

  get(hash: number): T | undefined {
    return this.values[this.slotOf(hash)];
  }

  set(hash: number, value: T): void {
    if (++this.count * 3 > this.keys.length) this.resize(this.keys.length * 4);
    const slot = this.slotOf(hash);
    this.keys[slot] = hash;
    this.values[slot] = value;
  }

  /** Open addressing; a key of 0 marks a free slot. */
  private slotOf(hash: number): number {
    const { keys } = this;
    const mask = keys.length - 1;
    let slot = (hash ^ (hash >> 15)) & mask;
    while (keys[slot] !== hash && keys[slot] !== 0) slot = (slot + 1) & mask;
    return slot;
  }

  private resize(size: number): void {
    const { keys, values } = this;
    this.keys = new Array<number>(size).fill(0);
    this.values = new Array<T | undefined>(size).fill(undefined);
    this.count = 0;
    keys.forEach((key, slot) => key && this.set(key, values[slot]!));
  }
}
