const MOST_NAMES = 5000;

/** Remembers what a function makes of a name, since a file's problems draw on the same few hundred. */
export function remembered<T>(compute: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    let result = known.get(name);
    if (result !== undefined) return result;
    if (known.size >= MOST_NAMES) known.clear();
    // The name is a slice that would keep its whole problem alive, so the key is a copy.
    const copy = [...name].join('');
    known.set(copy, (result = compute(copy)));
    return result;
  };
}
