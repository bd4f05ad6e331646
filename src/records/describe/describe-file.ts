import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, resolve, sep } from 'node:path';
import { archiveHeader } from '../containers/archive';
import { detectLayout } from '../containers/detect-layout';
import { parseEntries } from '../containers/entry-reader';
import { isJsonObject, parseObject, type JsonObject } from '../containers/parse-object';
import {
  firstObjects,
  isOutsized,
  objectsThroughout,
  type FileObject,
  type FirstObjects,
} from '../containers/read-objects';
import { awaitsFirstLine } from '../containers/unfinished';
import { formatPath, parsePath, textAt, valueAt } from '../fields/path';
import { previewObjects, type FieldPreview } from '../fields/preview';
import { fits, fitsFormat, FORMATS, USUAL_FORMAT, usualTextsIn, type Format } from '../formats/formats';
import { findSibling, joiner } from '../formats/sibling';
import { LARGEST_RECORD, RECORDS_DESCRIBED } from '../limits';
import { objectReader } from '../object-reader';
import { FIELDS, UnreadableFile, type Layout, type ReadOptions, type Source } from '../source';
import { describeModulus } from './describe-modulus';
import { CHECKS, type Specimen } from './doubts';
import { countsOptionsFromOne, thinkingHabits } from './file-habits';

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EACCES: 'Permission to read it was denied.',
  EPERM: 'Permission to read it was denied.',
};

/** Learns from a file's first records how to read all of it. Throws an `UnreadableFile` where that cannot be done. */
export async function describeFile(path: string, options: ReadOptions = {}): Promise<Source> {
  try {
    if (!options.runFields) return await describe(path, options);
    const withOwnNames = () => describe(path, { ...options, fields: undefined });
    return await describe(path, { ...options, fields: options.runFields }).catch(withOwnNames);
  } catch (error) {
    const { message, code = '' } = error as NodeJS.ErrnoException;
    const needsFields = error instanceof UnreadableFile && error.needsFields;
    throw new UnreadableFile(`Cannot read ${basename(path)}. ${SYSTEM_ERRORS[code] ?? message}`, needsFields);
  }
}

/** For a file that will be followed. One that holds only part of its first line so far is described as an empty one. */
export function describeGrowingFile(path: string, options: ReadOptions): Promise<Source> {
  return describeFile(path, options).catch(async (error: unknown) => {
    if (!(await awaitsFirstLine(path))) throw error;
    const layout: Layout = { file: path, unit: 'line', kind: 'lines', start: 0 };
    return { path, layout, format: USUAL_FORMAT.name, options, fields: {}, notices: [] };
  });
}

/** What the user can choose fields from, even in a file that `describeFile` refuses for want of them. */
export async function previewFields(path: string, records?: string): Promise<FieldPreview[]> {
  const { objects } = await firstObjects(await detectLayout(path, records), RECORDS_DESCRIBED);
  return previewObjects(objects.map(({ object }) => object));
}

/** The format that most of the objects fit, so that one odd line does not decide. */
export function formatOf(objects: JsonObject[]): Format {
  const fitsMost = (format: Format): boolean =>
    objects.filter((object) => fitsFormat(object, format)).length * 2 > objects.length;
  return FORMATS.find(fitsMost) ?? USUAL_FORMAT;
}

async function describe(path: string, options: ReadOptions): Promise<Source> {
  const layout = await detectLayout(path, options.fields?.records);
  const header = layout.kind === 'archive' ? await readArchiveHeader(layout.file) : undefined;
  const first = await firstObjects(layout, RECORDS_DESCRIBED);
  const objects = first.objects.map(({ object }) => object);
  if (objects.length === 0) refuseUnlessEmpty(first, layout);

  const format = formatOf(objects);
  const sibling = format.join && (options.sibling ?? (await findSibling(path, format.join)));
  if (options.sibling && !format.join)
    throw new UnreadableFile(`Its format, ${format.name}, has no second file to join.`);
  if (sibling && !existsSync(sibling)) throw new UnreadableFile(`There is no file ${sibling} to join it to.`);
  const model = await modelOfFile(path, format, header, objects);
  const source: Source = {
    path,
    layout,
    format: format.name,
    options,
    fields: {},
    model,
    sibling,
    twin: sibling ? resolve(sibling) : format.twin?.(resolve(path)),
    notices: [],
  };
  if (first.objects.some(({ entry }) => isOutsized(entry))) source.isOutsized = true;
  if (objects.length === 0) return source;

  const { specimens, refusal } = await readSpecimens(source, first.objects);
  checkFields(source, format, first, refusal);
  const lack = sibling || source.fields.problem ? undefined : (format.join?.lack ?? format.lack);
  if (lack) source.notices.push(lack);
  await learnFromRecords(source, await settleDoubts(source, first.objects, specimens));
  return source;
}

/** Reads some objects as the source now says, and notes in it where their fields were found. */
async function readSpecimens(
  source: Source,
  objects: FileObject[],
): Promise<{ specimens: Specimen[]; refusal?: string }> {
  const [read, join] = [objectReader(source), await joiner(source)];
  const specimens: Specimen[] = [];
  let refusal: string | undefined;
  for (const { object, text, entry } of objects) {
    const joined = join(object);
    const result = read(joined, text, entry.series);
    if ('reason' in result) {
      refusal ??= result.reason;
      continue;
    }
    for (const field of FIELDS) {
      const used = result.used[field];
      if (used) source.fields[field] ??= formatPath(used);
    }
    specimens.push({ object: joined, records: result.traces.map(({ record }) => record), disputed: result.disputed });
  }
  return { specimens, refusal };
}

/** Runs the checks on the fields that the user has not chosen, and gives the specimens as they then read. */
async function settleDoubts(source: Source, objects: FileObject[], specimens: Specimen[]): Promise<Specimen[]> {
  for (const [field, check] of CHECKS) {
    const doubt = source.options.fields?.[field] === undefined ? check(source, specimens) : undefined;
    if (doubt?.notice) source.notices.push(doubt.notice);
    source.unclear ??= doubt?.unclear;
    if (!doubt?.corrections) continue;
    source.corrections = { ...source.corrections, ...doubt.corrections };
    source.fields = {};
    ({ specimens } = await readSpecimens(source, objects));
  }
  return specimens;
}

async function learnFromRecords(source: Source, first: Specimen[]): Promise<void> {
  const { layout, fields, options } = source;
  const problems = first.flatMap(({ records }) => records.slice(0, 1));
  Object.assign(source, describeModulus(problems, options.modulus));
  if (source.modulusNotice) source.notices.push(source.modulusNotice);
  // Outside a trainer's rollouts, a `step` may mean anything.
  if (fields.reward) source.trainingStep = fields.checkpoint;

  const mayHoldMoreSeries = first.length >= RECORDS_DESCRIBED / 2 && (fields.model ?? fields.setting);
  const further = mayHoldMoreSeries ? await objectsThroughout(layout) : [];
  // These move as the file grows, so they must not change the fields that the source names.
  const { specimens } = await readSpecimens({ ...source, fields: {} }, further);
  const records = [...first, ...specimens].flatMap((specimen) => specimen.records);
  source.thinkingHabits = thinkingHabits(records);
  if (countsOptionsFromOne(records)) source.firstIndex = 1;
}

function refuseUnlessEmpty({ unreadable }: FirstObjects, layout: Layout): void {
  const [first] = unreadable;
  if (!first) return;
  const place = `${layout.unit} ${first.line}`;
  throw new UnreadableFile(
    `It holds no records that can be read. At ${place}: ${first.reason} Results are JSON, CSV, Parquet or an Inspect log.`,
  );
}

function checkFields({ fields, options, layout }: Source, format: Format, first: FirstObjects, refusal?: string): void {
  const objects = first.objects.map(({ object }) => object);
  for (const [field, path] of Object.entries(options.fields ?? {})) {
    const found =
      !path ||
      field === 'records' ||
      path.startsWith('sibling.') ||
      objects.some((object) => valueAt(object, parsePath(path)) !== undefined);
    if (!found) throw new UnreadableFile(`Its first records have no "${path}" to use as the ${field}.`, true);
  }
  if (options.fields?.records && layout.kind !== 'lists')
    throw new UnreadableFile('It is not a JSON object, so it has no list of records to choose.', true);
  if (options.fields?.records && !first.objects.some(({ entry }) => entry.series))
    throw new UnreadableFile(`It has no list of records at "${options.fields.records}".`, true);
  if (fields.problem ?? fields.question ?? fields.prompt ?? format.join ?? format.lack ?? options.fields?.response)
    return;
  if (objects.some((object) => fits(object, ['eval.model', 'status']))) {
    throw new UnreadableFile('It is an Inspect log with no samples. Run the task again with samples logged.');
  }
  if (objects.some((object) => fits(object, ['results', 'configs', 'n-shot']))) {
    throw new UnreadableFile('It holds only scores. Open the samples_*.jsonl that "lm_eval --log_samples" writes.');
  }
  if (
    objects.every(
      (object) =>
        Object.keys(object).length > 0 &&
        Object.values(object).every((column) => isJsonObject(column) && '0' in column),
    )
  ) {
    throw new UnreadableFile('It holds columns, not records. In pandas, write it with orient="records".');
  }
  if (refusal && objects.some((object) => usualTextsIn(object).problem)) throw new UnreadableFile(refusal, true);
  throw new UnreadableFile('No field has a name that we know for a problem, so it may hold no results.', true);
}

async function modelOfFile(
  path: string,
  format: Format,
  header: unknown,
  objects: JsonObject[],
): Promise<string | undefined> {
  const headerFile = format.headerFile?.(path);
  const described = headerFile && headerFile !== path ? await readHeaderFile(headerFile) : header;
  const inPath = format.modelInPath?.exec(resolve(path).replaceAll(sep, '/'))?.[1];
  // In a file of no known harness, a model that one object names says nothing about the others.
  const places = format === USUAL_FORMAT ? [described] : [described, ...objects];
  return places.map((place) => textAt(place, ...(format.model ?? []))).find(Boolean) ?? inPath;
}

async function readHeaderFile(path: string): Promise<JsonObject | undefined> {
  const status = await stat(path).catch(() => undefined);
  const parsed = status?.isFile() && status.size <= LARGEST_RECORD ? parseObject(await readFile(path)) : null;
  return parsed && 'object' in parsed ? parsed.object : undefined;
}

async function readArchiveHeader(path: string): Promise<JsonObject | undefined> {
  const [[, parsed] = []] = [...parseEntries(path, [await archiveHeader(path)])];
  return parsed && 'object' in parsed ? parsed.object : undefined;
}
