import { newToken, tokenAt, type Mention, type Token } from '../text/token';
import { sharedParameters } from './candidates';

/**
 * Rewrites a table that has names along the top, perhaps with owners down the side, so that each cell reads as an equation
 * with a name of its own.
 */
export function unfoldGrids(tokens: Token[]): Token[] {
  const unfolded: Token[] = [];
  let columns: (Mention | null)[] = [];
  let inTable = false;
  for (let from = 0, to: number; from < tokens.length; from = to + 1) {
    const cells: Token[][] = [[]];
    for (to = from; to < tokens.length && tokens[to]!.kind !== 'newline'; to++) {
      if (tokens[to]!.kind === 'bar') cells.push([]);
      else cells.at(-1)!.push(tokens[to]!);
    }
    const names = cells.map((cell) => (cell.length === 1 ? cell[0]!.mention : null));
    const numeric = cells.some((cell) => cell.some(({ kind }) => kind === 'number'));
    const header = !numeric && !inTable && names.slice(1).some(Boolean);
    inTable = cells.length > 1;
    if (cells.length === 1) columns = [];
    else if (header) columns = names;

    const meanings = numeric ? columns.map((column) => column && crossing(names[0], column)) : [];
    if (meanings.some(Boolean)) cells.forEach((cell, column) => unfoldCell(cell, meanings[column], unfolded));
    else if (!header) for (let at = from; at < to; at++) unfolded.push(tokens[at]!);
    if (to < tokens.length) unfolded.push(tokenAt(tokens, to));
  }
  return unfolded;
}

function unfoldCell(cell: Token[], mention: Mention | null | undefined, unfolded: Token[]): void {
  const [first, last] = [cell[0], cell.at(-1)];
  if (!mention || !first || !last || (first === last && first.mention)) return;
  unfolded.push(
    { ...newToken('name', first.start, first.start), mention },
    newToken('equals', first.start, first.start),
  );
  for (const token of cell) unfolded.push(token);
  unfolded.push(newToken('stop', last.end, last.end));
}

function crossing(row: Mention | null | undefined, column: Mention): Mention | null {
  if (!column.owned) return column;
  if (!row?.owned) return null;
  const candidates = [
    ...sharedParameters(row.owned, column.candidates),
    ...sharedParameters(column.owned, row.candidates),
  ];
  return candidates.length > 0 ? { candidates, firm: candidates.length === 1, owned: null } : null;
}
