import { isJsonObject, parseExactly, type JsonObject } from '../records/containers/parse-object';
import { formatOf } from '../records/describe/describe-file';
import { parsePath, type Path } from '../records/fields/path';
import { findUsual, formatNamed } from '../records/formats/formats';
import { CONVERSATIONS } from '../records/formats/usual-names';
import type { FileTrace } from '../records/read-records';
import type { StoredRecord } from '../records/record-schema';
import type { Source } from '../records/source';

const TEXTS = ['problem', 'question', 'solution', 'reasoning', 'response'] as const;

/**
 * A record in our format, with the other fields of the object that it was read from. Those that would change how the
 * record is read go under `original`.
 */
export function withOwnFields(stored: StoredRecord, trace: FileTrace, source: Source): JsonObject {
  const own = Object.entries(withoutTexts(trace, source)).filter(
    ([key, value]) => value !== undefined && value !== stored[key],
  );
  const clashes = ([key, value]: [string, unknown]) =>
    key === 'original' ||
    key in stored ||
    Object.keys(findUsual({ [key]: value })).some((field) => field !== 'checkpoint');
  const merge = (beside: typeof own, under: typeof own) => ({
    ...stored,
    ...Object.fromEntries(beside),
    ...(under.length > 0 && { original: Object.fromEntries(under) }),
  });
  const merged = merge(
    own.filter((field) => !clashes(field)),
    own.filter(clashes),
  );
  return formatOf([merged]) === formatOf([stored]) ? merged : merge([], own);
}

/** A trace's object without the texts that we write anew, or those of its other traces. */
function withoutTexts({ record, paths, text }: FileTrace, { format, fields }: Source): JsonObject {
  // A 64-bit seed must keep its digits.
  const object = parseExactly(text) as JsonObject;
  let rest: unknown = object;
  for (const column of formatNamed(format).columns?.(object) ?? [])
    if (column !== paths.response?.[0]?.[0]) rest = changed(rest, [column], () => undefined);
  for (const found of TEXTS) {
    const [field, path] = [found === 'question' ? 'problem' : found, parsePath(fields[found] ?? '')] as const;
    if (path.length === 0 || CONVERSATIONS.includes(String(path.at(-1)))) continue;
    rest = changed(rest, path, (value) => {
      if (!Array.isArray(value)) return value === record[field] ? undefined : value;
      // A sample that is an object may have fields of the user's.
      const sample: unknown = value[Number(paths[field]?.[0]?.[path.length])];
      return isJsonObject(sample) ? sample : undefined;
    });
  }
  return rest as JsonObject;
}

/** A copy with the value at a path changed, where it has one. */
function changed(value: unknown, [key, ...below]: Path, change: (value: unknown) => unknown): unknown {
  if (key === undefined) return change(value);
  if (Array.isArray(value)) return value.map((item: unknown, at) => (at === key ? changed(item, below, change) : item));
  return isJsonObject(value) && key in value ? { ...value, [key]: changed(value[key], below, change) } : value;
}
