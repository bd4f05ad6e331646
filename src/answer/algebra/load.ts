type Algebra = typeof import('./algebra');

let loaded: Algebra | undefined;

/** The algebra, which is loaded by its first use. The build keeps this `require` as it is. */
export function algebra(): Algebra {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- analysis is synchronous, and `import()` is not
  return (loaded ??= require('./algebra') as Algebra);
}
