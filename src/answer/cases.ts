import { splitOutside } from './brackets';

/** The rows of what a tidied `\cases{…}` holds, each as its value and any condition. */
export function rowsOfCases(body: string): [value: string, condition: string][] {
  const rows = splitOutside(body, /\\\\/g).pieces.filter(Boolean);
  return rows.map((row) => {
    const text = row.replace(/& ?=/, '=').replace(/^[ &]+|[ ,;.]+$/g, '');
    const { pieces, separators } = splitOutside(text, /[,&][ ,&]*| (?=(?:if|for|when|otherwise)\b)/g);
    const condition = pieces.slice(1).map((piece, at) => (at === 0 ? piece : separators[at] + piece));
    return [pieces[0]!, condition.join('').replace(/^\((.*)\)$/, '$1')];
  });
}
