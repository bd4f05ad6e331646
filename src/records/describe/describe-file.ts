import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, resolve, sep } from 'node:path';
import type { TraceRecord } from '../../trace/record';
import { describeModulus } from './describe-modulus';
import { countsOptionsFromOne, thinkingHabits } from './file-habits';
import { firstRows, rowsThroughout, type FirstRows } from '../containers/read-rows';
import { fits, FORMATS, holdsProblem, USUAL_FORMAT, type Format } from '../formats/formats';
import { formatPath, parsePath, textAt, valueAt } from '../fields/path';
import { previewRows, type FieldPreview } from '../fields/preview';
import { rowReader } from '../row-reader';
import { archiveHeader } from '../containers/archive';
import { detectLayout } from '../containers/detect-layout';
import { parseEntries } from '../containers/entry-reader';
import { LARGEST_RECORD, RECORDS_DESCRIBED } from '../limits';
import { isRow, parseRow, type Row } from '../containers/parse-row';
import { doubtAboutResponse } from './response-doubt';
import { findSibling, joiner } from '../formats/sibling';
import { FIELDS, UnreadableFile, type Layout, type ReadOptions, type Source } from '../source';

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EACCES: 'Permission to read it was denied.',
  EPERM: 'Permission to read it was denied.',
};

/** Learns from a file's first records how to read all of it. Throws an `UnreadableFile` where that cannot be done. */
export async function describeFile(path: string, options: ReadOptions = {}): Promise<Source> {
  try {
    return await describe(path, options);
  } catch (error) {
    const { message, code = '' } = error as NodeJS.ErrnoException;
    const needsFields = error instanceof UnreadableFile && error.needsFields;
    throw new UnreadableFile(`Cannot read ${basename(path)}. ${SYSTEM_ERRORS[code] ?? message}`, needsFields);
  }
}

/** What the user can choose fields from, even in a file that `describeFile` refuses for want of them. */
export async function previewFields(path: string): Promise<FieldPreview[]> {
  const { rows } = await firstRows(path, (await detectLayout(path)).layout, RECORDS_DESCRIBED);
  return previewRows(rows.map(({ row }) => row));
}

/** The format that most of the rows fit, so that one odd line does not decide. */
export function formatOf(rows: Row[]): Format {
  const fitsMost = ({ signs }: Format): boolean => rows.filter((row) => fits(row, signs)).length * 2 > rows.length;
  return FORMATS.find(fitsMost) ?? USUAL_FORMAT;
}

async function describe(path: string, options: ReadOptions): Promise<Source> {
  const { layout, header: inlineHeader } = await detectLayout(path);
  const header = layout.kind === 'archive' ? await readArchiveHeader(path) : inlineHeader;
  const first = await firstRows(path, layout, RECORDS_DESCRIBED);
  const rows = first.rows.map(({ row }) => row);
  if (rows.length === 0) refuseUnlessEmpty(first, layout);

  const format = formatOf(rows);
  const sibling = format.join && (options.sibling ?? (await findSibling(path, format.join)));
  if (options.sibling && !format.join)
    throw new UnreadableFile(`Its format, ${format.name}, has no second file to join.`);
  if (sibling && !existsSync(sibling)) throw new UnreadableFile(`There is no file ${sibling} to join it to.`);
  const model = await modelOfFile(path, format, header, rows);
  const source: Source = {
    path,
    layout,
    format: format.name,
    options,
    fields: {},
    model,
    sibling,
    notices: [],
    unclear: false,
  };
  if (rows.length === 0) return source;

  const [read, join] = [rowReader(source), await joiner(source)];
  const firstRecords: TraceRecord[] = [];
  let refusal: string | undefined;
  for (const { row, text } of first.rows) {
    const reading = read(join(row), text);
    if ('reason' in reading) {
      refusal ??= reading.reason;
      continue;
    }
    for (const field of FIELDS) {
      const used = reading.used[field];
      if (used) source.fields[field] ??= formatPath(used);
    }
    if (reading.traces[0]) firstRecords.push(reading.traces[0].record);
  }
  checkFields(source, format, rows, refusal);

  Object.assign(source, describeModulus(firstRecords, options.modulus));
  if (source.modulusNotice) source.notices.push(source.modulusNotice);
  const mayHoldMoreSeries = rows.length >= RECORDS_DESCRIBED && (source.fields.model ?? source.fields.setting);
  const records = [...first.rows, ...(mayHoldMoreSeries ? await rowsThroughout(path, layout) : [])].flatMap(
    ({ row, text }): TraceRecord[] => {
      const reading = read(join(row), text);
      return 'traces' in reading ? reading.traces.map(({ record }) => record) : [];
    },
  );
  source.thinkingHabits = thinkingHabits(records);
  if (countsOptionsFromOne(records)) source.firstIndex = 1;
  if (format.join && !sibling) source.notices.push(format.join.lack);
  const doubt = doubtAboutResponse(source, rows);
  return doubt ? { ...source, unclear: true, notices: [...source.notices, doubt] } : source;
}

function refuseUnlessEmpty({ unreadable }: FirstRows, layout: Layout): void {
  const [first] = unreadable;
  if (!first) return;
  const place = `${layout.kind === 'archive' ? 'Sample' : 'Line'} ${first.line}`;
  throw new UnreadableFile(
    `It holds no JSON records. ${place}: ${first.reason} Results are JSONL, a JSON array or an Inspect log.`,
  );
}

function checkFields({ fields, options }: Source, format: Format, rows: Row[], refusal?: string): void {
  for (const [field, path] of Object.entries(options.fields ?? {})) {
    const found =
      !path || path.startsWith('sibling.') || rows.some((row) => valueAt(row, parsePath(path)) !== undefined);
    if (!found) throw new UnreadableFile(`Its first records have no "${path}" to use as the ${field}.`, true);
  }
  if (fields.problem ?? fields.question ?? fields.prompt ?? format.join ?? options.fields?.response) return;
  if (rows.some((row) => fits(row, ['eval.model', 'status']))) {
    throw new UnreadableFile('It is an Inspect log with no samples. Run the task again with samples logged.');
  }
  if (rows.some((row) => fits(row, ['results', 'configs', 'n-shot']))) {
    throw new UnreadableFile('It holds only scores. Open the samples_*.jsonl that "lm_eval --log_samples" writes.');
  }
  if (
    rows.every(
      (row) => Object.keys(row).length > 0 && Object.values(row).every((column) => isRow(column) && '0' in column),
    )
  ) {
    throw new UnreadableFile('It holds columns, not records. In pandas, write it with orient="records".');
  }
  if (refusal && rows.some(holdsProblem)) throw new UnreadableFile(refusal, true);
  throw new UnreadableFile('No field has a name that we know for a problem, so it may hold no results.', true);
}

async function modelOfFile(path: string, format: Format, header: unknown, rows: Row[]): Promise<string | undefined> {
  const headerFile = format.headerFile?.(path);
  const described = headerFile && headerFile !== path ? await readHeaderFile(headerFile) : header;
  const inPath = format.modelInPath?.exec(resolve(path).replaceAll(sep, '/'))?.[1];
  // In a file of no known harness, a model that one row names says nothing about the others.
  const places = format === USUAL_FORMAT ? [described] : [described, ...rows];
  return places.map((place) => textAt(place, ...(format.model ?? []))).find(Boolean) ?? inPath;
}

async function readHeaderFile(path: string): Promise<Row | undefined> {
  const status = await stat(path).catch(() => undefined);
  const parsed = status?.isFile() && status.size <= LARGEST_RECORD ? parseRow(await readFile(path)) : null;
  return parsed && 'row' in parsed ? parsed.row : undefined;
}

async function readArchiveHeader(path: string): Promise<Row | undefined> {
  const [[, parsed] = []] = [...parseEntries(path, [await archiveHeader(path)])];
  return parsed && 'row' in parsed ? parsed.row : undefined;
}
