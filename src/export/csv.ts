import { stringify } from 'csv-stringify/sync';
import { formatName } from '../report/format';

/** Report lines as CSV. Nested fields get dotted names, and an interval becomes two columns. */
export function toCsv(lines: readonly object[]): string {
  const rows = lines.map((line) => Object.fromEntries(flatten(line, '')));
  // Only some lines have several samples a problem.
  const columns = [...new Set(rows.flatMap(Object.keys))].map((key) => ({ key }));
  const cast = { boolean: String, string: formatName };
  return stringify(rows, { columns, header: lines.length > 0, escape_formulas: true, cast });
}

function flatten(fields: object, prefix: string): [string, unknown][] {
  return Object.entries(fields).flatMap(([name, value]: [string, unknown]): [string, unknown][] => {
    if (name === 'interval') {
      const [low, high] = Array.isArray(value) ? (value as unknown[]) : [];
      return flatten({ low, high }, `${prefix}${name}.`);
    }
    return typeof value === 'object' && value !== null ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]];
  });
}
