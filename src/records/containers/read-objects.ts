import { stat } from 'node:fs/promises';
import { sizeOf, type Entry } from './entry';
import { parseEntries } from './entry-reader';
import { scan, type ScanRange } from './scan';
import { LARGEST_RECORD, OUTSIZED, PROBES } from '../limits';
import type { JsonObject } from './parse-object';
import type { Layout, UnreadableLine } from '../source';

/** An object, with its JSON and its place. */
export interface FileObject {
  object: JsonObject;
  text: string;
  entry: Entry;
}

export interface FirstObjects {
  objects: FileObject[];
  unreadable: UnreadableLine[];
}

/** A file's objects as they are, before any format is known. */
export async function* readObjects(layout: Layout): AsyncGenerator<FileObject | UnreadableLine> {
  for await (const { entries } of scan(layout)) yield* objectsAt(layout, entries);
}

/** Reads records from the start of a file until it has `count` of them, or too many that are large or unreadable. */
export async function firstObjects(layout: Layout, count: number, range?: ScanRange): Promise<FirstObjects> {
  const first: FirstObjects = { objects: [], unreadable: [] };
  const outsized: Entry[] = [];
  let bytes = 0;
  function addUntilEnough(entries: Entry[]): boolean {
    for (const item of objectsAt(layout, entries)) {
      if ('reason' in item) {
        first.unreadable.push(item);
      } else {
        first.objects.push(item);
        bytes += sizeOf(item.entry);
      }
      if (first.objects.length >= count || first.unreadable.length >= 1000 || bytes > LARGEST_RECORD / 2) return true;
    }
    return false;
  }
  for await (const { entries } of scan(layout, range)) {
    outsized.push(...entries.filter(isOutsized));
    if (addUntilEnough(entries.filter((entry) => !isOutsized(entry))) || outsized.length > OUTSIZED.passedOver) break;
  }
  if (first.objects.length === 0) addUntilEnough(outsized);
  return first;
}

export function isOutsized(entry: Entry): boolean {
  return sizeOf(entry) > OUTSIZED.bytes;
}

function* objectsAt({ file }: Layout, entries: Entry[]): Generator<FileObject | UnreadableLine> {
  for (const [entry, parsed] of parseEntries(file, entries)) {
    if (parsed) yield 'reason' in parsed ? { line: entry.line, reason: parsed.reason } : { ...parsed, entry };
  }
}

/** A few records from each of several places, evenly spread. Only a file of lines can be entered in its middle. */
export async function objectsThroughout(layout: Layout): Promise<FileObject[]> {
  if (layout.kind !== 'lines') return [];
  const stride = Math.floor((await stat(layout.file)).size / PROBES.places);
  const probes = Array.from({ length: PROBES.places - 1 }, (_, place) => {
    const offset = (place + 1) * stride;
    const range = { from: { offset, line: 0 }, to: offset + Math.min(stride, PROBES.bytes) };
    return firstObjects(layout, PROBES.records, range);
  });
  return (await Promise.all(probes)).flatMap(({ objects }) => objects);
}
