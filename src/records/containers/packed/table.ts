import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { plural } from '../../../report/format';
import { namesProblem } from '../../formats/usual-names';
import { LARGEST_RECORD, MEGABYTE, RECORDS_DESCRIBED } from '../../limits';
import { FAULT_MARK } from '../parse-object';
import { decimalMarkOf, valueOf, type DecimalMark } from './cells';

interface TableRow {
  cells: string[];
  /** The line that it starts on. */
  line: number;
}

const SUMMARY = /^((grand )?totals?|sum|average|mean):?$/i;
const FIGURE = /^[-–—\d.,%\s]*$/;
/** What a row of units has under a column of texts. */
const NO_UNIT = /^\s*(?:[-–—#]*|[([].*[)\]])\s*$/;
const LONGEST_UNIT = 20;
const DELIMITERS = [',', '\t', ';', '|'];
/** A spreadsheet may have a title and notes above the header. */
const MOST_ROWS_ABOVE = 20;

/** The rows of a CSV or TSV file as lines of JSON. Blank lines keep each on the line where it starts in the table. */
export async function* tableLines(path: string): AsyncGenerator<string> {
  const { delimiter, header } = await findHeader(path);
  const names = header.cells.map((name) => name.trim());
  const twice = names.find((name, at) => name !== '' && names.indexOf(name) < at);
  if (twice) throw new Error(`Two of its columns are named "${twice}". Rename one.`);

  const ltrim =
    delimiter !== '\t' && header.cells.length > 1 && header.cells.slice(1).every((name) => name.startsWith(' '));
  const first = delimiter === ';' ? await firstRows(path, delimiter, header.line + RECORDS_DESCRIBED) : [];
  const mark = decimalMarkOf(first.flatMap(({ cells }) => cells.map((cell) => cell.trim())));

  let written = 1;
  try {
    for await (const { cells, line } of rowsOf(path, { delimiter, ltrim })) {
      // Tables that were joined repeat their header.
      const isHeader = cells.length === names.length && cells.every((cell, at) => cell.trim() === names[at]);
      if (line <= header.line || isHeader) continue;
      const text =
        written === 1 && givesUnits(cells, names) ? `${FAULT_MARK}The row gives units.` : lineOf(cells, names, mark);
      yield `${'\n'.repeat(line - written)}${text}\n`;
      written = line + 1;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const reason =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? `A row is larger than the limit of ${LARGEST_RECORD / MEGABYTE} MB, so the table is read no further.`
        : 'A quoted cell is never closed, so the table is read no further.';
    yield `${FAULT_MARK}${reason}\n`;
  }
}

/** The first row that names a problem's column, under whichever delimiter gives one. Failing that, the widest first row. */
async function findHeader(path: string): Promise<{ delimiter: string; header: TableRow }> {
  const candidates: { delimiter: string; header: TableRow }[] = [];
  for (const delimiter of DELIMITERS) {
    const rows = await firstRows(path, delimiter, MOST_ROWS_ABOVE);
    const wide = rows.filter(({ cells }) => cells.filter(Boolean).length > 1);
    const header = wide.find(isNamed) ?? wide[0] ?? rows[0];
    if (header) candidates.push({ delimiter, header });
  }
  const [best] = candidates.sort(
    ({ header: a }, { header: b }) =>
      Number(isNamed(b)) - Number(isNamed(a)) || a.line - b.line || b.cells.length - a.cells.length,
  );
  if (!best) throw new Error('It is a table with no header row.');
  return best;
}

async function firstRows(path: string, delimiter: string, count: number): Promise<TableRow[]> {
  const rows: TableRow[] = [];
  for await (const row of rowsOf(path, { delimiter, to: count, skip_records_with_error: true })) rows.push(row);
  return rows;
}

function givesUnits(cells: string[], names: string[]): boolean {
  const isShort = cells.every((cell) => cell.length <= LONGEST_UNIT && !/\d/.test(cell));
  return isShort && problemCells(cells, names).every((cell) => NO_UNIT.test(cell));
}

/** A row that has a problem is a record, even where its first column, such as its task, says "sum". */
function sumsUp(cells: string[], names: string[]): boolean {
  const isLabel = (cell: string) => SUMMARY.test(cell.trim());
  return isLabel(cells[0]!) && problemCells(cells, names).every((cell) => isLabel(cell) || FIGURE.test(cell));
}

/** All of a row's cells, where no heading says which hold its problem. */
function problemCells(cells: string[], names: string[]): string[] {
  const named = cells.filter((_, at) => namesProblem(names[at] ?? ''));
  return named.length > 0 ? named : cells;
}

function isNamed({ cells }: TableRow): boolean {
  return cells.some(namesProblem);
}

async function* rowsOf(path: string, options: Options): AsyncGenerator<TableRow> {
  const parser = parse({
    ...options,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: LARGEST_RECORD,
  });
  let line = 1;
  for await (const cells of pipeline(textOf(path), parser, () => undefined) as AsyncIterable<string[]>) {
    if (cells.some((cell) => cell.trim() !== '')) yield { cells, line };
    line += cells.reduce((lines, cell) => lines + (cell.match(/\r\n?|\n/g)?.length ?? 0), 1);
  }
}

async function* textOf(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of createReadStream(path)) yield decoder.decode(chunk as Buffer, { stream: true });
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error('The text is not UTF-8. Save it as UTF-8; in Excel, choose "CSV UTF-8".', { cause });
  }
}

function lineOf(cells: string[], names: string[], mark: DecimalMark): string {
  const fits = cells.length >= names.findLastIndex(Boolean) + 1 && !cells.slice(names.length).some(Boolean);
  if (!fits) return `${FAULT_MARK}The row has ${plural(cells.length, 'cell')}, and the header has ${names.length}.`;
  if (sumsUp(cells, names)) return `${FAULT_MARK}The row sums up the others.`;
  return JSON.stringify(
    Object.fromEntries(names.flatMap((name, at) => (name ? [[name, valueOf(cells[at]!, mark)]] : []))),
  );
}
