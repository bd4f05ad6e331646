import { resolve, sep } from 'node:path';

/** A short name for each path: its last part, with as many folders as it takes to tell it from the others. */
export function distinctNames(paths: readonly string[]): string[] {
  const split = paths.map((path) => resolve(path).split(sep));
  const tail = (parts: string[], length: number) => parts.slice(-length).join('/');
  return split.map((parts) => {
    const isShared = (length: number) =>
      split.some((other) => other !== parts && tail(other, length) === tail(parts, length));
    let length = 1;
    while (length < parts.length && isShared(length)) length++;
    return tail(parts, length);
  });
}
