import { readFileSync, writeFileSync } from 'node:fs';

/** Whatever a line holds: the test's assertions are its type. */
export type AnyRow = ReturnType<typeof JSON.parse>;

export function parseRows(text: string): AnyRow[] {
  return text.split('\n').flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}

export function readRows(file: string): AnyRow[] {
  return parseRows(readFileSync(file, 'utf8'));
}

export function writeRows(file: string, rows: object[]): void {
  writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}
