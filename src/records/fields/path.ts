import { remembered } from '../../trace/text/remembered';
import { isJsonObject, parseExactly } from '../containers/parse-object';

/** Keys and indexes from an object down to one of its values. */
export type Path = (string | number)[];

/** A value, and where in the object it is. */
export interface Found<Value = unknown> {
  value: Value;
  path: Path;
}

const SEGMENT = /\[(-?\d+)\]|\[("(?:[^"\\]|\\.)*")\]|[^.[\]]+/g;

/** Reads `doc.question`, `choices[0].text`, `turns[-1]` or `["a key.with dots"]`. */
export function parsePath(text: string): Path {
  return [...text.matchAll(SEGMENT)].map(([key, index, quoted]) => {
    if (index !== undefined) return Number(index);
    return quoted === undefined ? key : (JSON.parse(quoted) as string);
  });
}

const keysOf = remembered(parsePath);

export function formatPath(path: Path): string {
  const segments = path.map((key) =>
    typeof key === 'string' && /^[^.[\]]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return segments.join('').replace(/^\./, '');
}

/** Whether a path is another, or leads into that one's items. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || (outer !== '' && path.startsWith(`${outer}[`));
}

/** `modelResponse`, `Model Response` and `model_response` are one name. */
export const normalizeKey = remembered((key) => key.toLowerCase().replace(/[ _-]/g, ''));

/** The first of the keys that holds something, in any spelling. */
export function child({ value, path }: Found, ...keys: string[]): Found | undefined {
  if (!isJsonObject(value)) return undefined;
  for (const wanted of keys) {
    const name = normalizeKey(wanted);
    const key = Object.hasOwn(value, wanted) ? wanted : Object.keys(value).find((own) => normalizeKey(own) === name);
    if (key !== undefined && value[key] !== null) return { value: value[key], path: [...path, key] };
  }
  return undefined;
}

export function items({ value, path }: Found): Found[] {
  return Array.isArray(value) ? value.map((item: unknown, index) => ({ value: item, path: [...path, index] })) : [];
}

export function valueAt(root: unknown, path: string | Path): unknown {
  let value = root;
  for (const key of typeof path === 'string' ? keysOf(path) : path) {
    if (Array.isArray(value)) value = Number.isInteger(Number(key)) ? value.at(Number(key)) : undefined;
    else value = child({ value, path: [] }, String(key))?.value;
  }
  return value;
}

/** Parsing rounds an integer past 2^53, so such a one is read again from the object's JSON, as a string. */
export function exactValue({ value, path }: Found, json: string): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? valueAt(parseExactly(json), path) : value;
}

export function textAt(root: unknown, ...paths: string[]): string | undefined {
  return paths
    .map((path) => valueAt(root, path))
    .find((value): value is string => typeof value === 'string' && !!value);
}
