import { newToken, tokenAt, type Mention, type Token } from '../text/token';
import { sharedParameters } from './candidates';

/**
 * Rewrites a table that has owners down one side and items along the top, so that each cell reads as an equation
 * with a name of its own.
 */
export function unfoldGrids(tokens: Token[]): Token[] {
  if (!tokens.some(({ kind }) => kind === 'bar')) return tokens;
  const unfolded: Token[] = [];
  let columns: (Mention | null)[] = [];
  for (let from = 0, to = 0; from < tokens.length; from = to + 1) {
    const cells: Token[][] = [[]];
    for (to = from; to < tokens.length && tokens[to]!.kind !== 'newline'; to++) {
      if (tokens[to]!.kind === 'bar') cells.push([]);
      else cells.at(-1)!.push(tokens[to]!);
    }
    const names = cells.map((cell) => (cell.length === 1 && cell[0]!.mention?.owned ? cell[0]!.mention : null));
    const numeric = cells.some((cell) => cell.some(({ kind }) => kind === 'number'));
    if (cells.length === 1) columns = [];
    else if (!numeric && names.slice(1).some(Boolean)) columns = names;

    const [row] = names;
    const meanings = row && numeric ? columns.map((column) => column && crossing(row, column)) : [];
    if (!meanings.slice(1).some(Boolean)) for (let at = from; at < to; at++) unfolded.push(tokens[at]!);
    else {
      cells.forEach((cell, column) => {
        const [first] = cell;
        const mention = meanings[column];
        if (!first || !mention || column === 0) return;
        const sign = (kind: Token['kind']) => newToken(kind, first.start, first.start);
        unfolded.push({ ...sign('name'), mention }, sign('equals'));
        for (const token of cell) unfolded.push(token);
        unfolded.push(newToken('stop', cell.at(-1)!.end, cell.at(-1)!.end));
      });
    }
    if (to < tokens.length) unfolded.push(tokenAt(tokens, to));
  }
  return unfolded;
}

function crossing(row: Mention, column: Mention): Mention | null {
  const candidates = [
    ...sharedParameters(row.owned!, column.candidates),
    ...sharedParameters(column.owned!, row.candidates),
  ];
  return candidates.length > 0 ? { candidates, firm: candidates.length === 1, owned: null } : null;
}
