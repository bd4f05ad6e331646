import { openPromise, type Entry as ZipEntry, type ZipFile } from 'yauzl';
import { LARGEST_EXPANSION, MEGABYTE, MOST_ARCHIVE_ENTRIES } from '../limits';
import { UnreadableFile } from '../source';
import type { Entry } from './entry';

const SAMPLE = /^samples\/(.*)_epoch_(\d+)\.json$/;
/** A log that is still being written has only the second. */
const HEADERS = ['header.json', '_journal/start.json'];
const BATCH = 100;

/** The samples of an Inspect log, by epoch and then id, as its JSON form lists them. */
export async function* archiveSamples(path: string): AsyncGenerator<Entry[]> {
  const { zip, files } = await openArchive(path);
  try {
    const { compare } = new Intl.Collator('en', { numeric: true });
    const samples = [...files]
      .flatMap(([name, file]) => {
        const [, id, epoch] = SAMPLE.exec(name) ?? [];
        return id === undefined ? [] : [{ file, id, epoch: Number(epoch) }];
      })
      .sort((a, b) => a.epoch - b.epoch || compare(a.id, b.id));
    for (let first = 0; first < samples.length; first += BATCH) {
      const batch = samples.slice(first, first + BATCH);
      yield await Promise.all(batch.map(({ file }, index) => locate(zip, file, first + index + 1)));
    }
  } finally {
    zip.close();
  }
}

export async function archiveHeader(path: string): Promise<Entry> {
  const { zip, files } = await openArchive(path);
  try {
    const header = HEADERS.map((name) => files.get(name)).find(Boolean);
    if (header) return await locate(zip, header, 0);
    throw new UnreadableFile('It is a ZIP archive but not an Inspect log. Extract it and open the file inside.');
  } finally {
    zip.close();
  }
}

async function openArchive(path: string): Promise<{ zip: ZipFile; files: Map<string, ZipEntry> }> {
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(path, { autoClose: false });
    return { zip, files: await listWithinLimits(zip) };
  } catch (error) {
    zip?.close();
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile('It is a damaged or half-written ZIP archive. Copy it again once it is complete.');
  }
}

/** Where a name occurs twice the later entry stands, which is how Inspect replaces a sample. */
async function listWithinLimits(zip: ZipFile): Promise<Map<string, ZipEntry>> {
  if (zip.entryCount > MOST_ARCHIVE_ENTRIES) throw tooLarge(`has more than ${MOST_ARCHIVE_ENTRIES} entries`);
  const limit = Math.max(LARGEST_EXPANSION.bytes, LARGEST_EXPANSION.ratio * zip.fileSize);
  const files = new Map<string, ZipEntry>();
  let expanded = 0;
  for await (const file of zip.eachEntry()) {
    expanded += file.uncompressedSize;
    if (expanded > limit) throw tooLarge(`expands to more than ${Math.round(limit / MEGABYTE)} MB`);
    files.set(file.fileName, file);
  }
  return files;
}

function tooLarge(how: string): UnreadableFile {
  return new UnreadableFile(`The archive ${how}, which is the limit. Use "inspect log convert --to json" on it.`);
}

async function locate(zip: ZipFile, file: ZipEntry, line: number): Promise<Entry> {
  const packed = { method: file.compressionMethod, size: file.uncompressedSize };
  try {
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(file, { minimal: true });
    return { start, end: start + file.compressedSize, line, packed };
  } catch {
    // With no bytes to expand, the sample is reported as damaged and the others still open.
    return { start: 0, end: 0, line, packed };
  }
}
