import { stringify } from 'csv-stringify/sync';

/** Report lines as CSV. Nested fields get dotted names, and an interval becomes two columns. */
export function toCsv(lines: readonly object[]): string {
  return stringify(
    lines.map((line) => Object.fromEntries(flatten(line, ''))),
    { header: lines.length > 0, escape_formulas: true, cast: { boolean: String } },
  );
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
