/** A numeral or a name, or an operator with its operands. The names of arithmetic are those of MathJSON. */
export type Tree = string | { operator: string; operands: Tree[] };

/** Reads a piece of LaTeX, and throws where it cannot. */
export type Read = (latex: string) => Tree;
