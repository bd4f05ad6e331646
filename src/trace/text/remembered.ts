const MOST_WORDS = 5000;
const LONGEST_WORD = 300;

/** Remembers what a function makes of a name, a symbol, a numeral or a key, since a file draws on the same few hundred. */
export function remembered<T>(compute: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    if (word.length > LONGEST_WORD) return compute(word);
    let result = known.get(word);
    if (result !== undefined) return result;
    if (known.size >= MOST_WORDS) known.clear();
    const copy = detached(word);
    known.set(copy, (result = compute(copy)));
    return result;
  };
}

/** A copy for keeping. A string that was cut out of a longer one keeps all of that alive. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}
