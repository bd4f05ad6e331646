import { isJsonObject, type JsonObject } from '../containers/parse-object';
import { firstObjects, objectsThroughout } from '../containers/read-objects';
import { formatPath, type Path } from '../fields/path';
import { RECORDS_DESCRIBED } from '../limits';
import type { Field, Source } from '../source';
import { addTo } from '../../problem/lists';
import { MOST_GROUPS } from '../../report/grouping';

type Scalar = string | number | boolean;

/** What some of a file's records hold in each field that is not in a list. */
export interface FieldSamples {
  values: Map<string, Scalar[]>;
  /** False where only the file's start was seen, so that a field with one value there may have others. */
  isSpread: boolean;
}

const DEEPEST = 4;
const MOST_FIELDS = 300;
const LONGEST_VALUE = 60;
/** So few values make groups even in a file of a dozen records. */
const FEW_VALUES = 10;

/** The other fields that we read are texts, measures, or have a control of their own. */
const FIT_FOR_GROUPS: string[] = ['checkpoint', 'sample', 'finish', 'modulus', 'verdict'] satisfies Field[];

/** A hash, a UUID or a time of day. */
const SERIAL = /[\da-f]{12}|\d\d:\d\d:\d\d/i;

export async function sampleFields({ layout, fields }: Source): Promise<FieldSamples> {
  const { objects } = await firstObjects(layout, RECORDS_DESCRIBED);
  const isWhole = objects.length < RECORDS_DESCRIBED;
  const further = isWhole ? [] : await objectsThroughout(layout);
  const values = new Map<string, Scalar[]>();
  const visit = (object: JsonObject, above: Path): void => {
    for (const [key, value] of Object.entries(object)) {
      const path = [...above, key];
      if (isJsonObject(value) && path.length < DEEPEST) visit(value, path);
      if (typeof value === 'object' || (values.size >= MOST_FIELDS && !values.has(formatPath(path)))) continue;
      addTo(
        values,
        formatPath(path),
        typeof value === 'string' ? value.slice(0, LONGEST_VALUE + 1) : (value as Scalar),
      );
    }
  };
  // A probe may land among the first records, whose values would then seem to repeat.
  const byPlace = new Map([...objects, ...further].map(({ entry, object }) => [entry.start, object]));
  for (const object of byPlace.values()) visit(object, []);
  for (const [field, path] of Object.entries(fields)) if (!FIT_FOR_GROUPS.includes(field)) values.delete(path);
  return { values, isSpread: isWhole || further.length > 0 };
}

/** The fields that sort the files' traces into groups: their values are short, they vary, and they repeat. */
export function groupingFields(files: readonly FieldSamples[]): string[] {
  const paths = new Set(files.flatMap(({ values }) => [...values.keys()]));
  const fewest = files.every(({ isSpread }) => isSpread) ? 2 : 1;
  return [...paths].filter((path) => {
    const all = files.flatMap(({ values }) => values.get(path) ?? []);
    const distinct = [...new Set(all)];
    const most = Math.min(MOST_GROUPS.named, Math.max(all.length / 2, Math.min(FEW_VALUES, all.length - 1)));
    const isLabel = (value: Scalar) =>
      typeof value !== 'string' || (value.length <= LONGEST_VALUE && !SERIAL.test(value));
    return distinct.length >= fewest && distinct.length <= most && distinct.every(isLabel);
  });
}
