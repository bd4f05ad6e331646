import { open, type FileHandle } from 'node:fs/promises';
import { fromRandomAccessReaderPromise, RandomAccessReader, type Entry as ZipEntry } from 'yauzl';
import { largestExpansion, MEGABYTE, MOST_ARCHIVE_ENTRIES } from '../limits';
import { UnreadableFile } from '../source';
import type { Entry } from './entry';

const SAMPLE = /^samples\/(.*)_epoch_(\d+)\.json$/;
/** A log that is still being written has only the second. */
const HEADERS = ['header.json', '_journal/start.json'];
/** Room for the header before each file's data, whose length the directory does not give. */
const LOCAL_HEADER = 1024;
const READ_AHEAD = 64 * 1024;

/** The samples of an Inspect log, by epoch and then id, as its JSON form lists them. */
export async function archiveSamples(path: string): Promise<Entry[]> {
  return [...(await listFiles(path))]
    .flatMap(([name, file]) => {
      const [, id, epoch] = SAMPLE.exec(name) ?? [];
      return id === undefined
        ? []
        : [{ file, order: `${epoch}/${id}`.replace(/\d+/g, (digits) => digits.padStart(12, '0')) }];
    })
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ file }, index) => toEntry(file, index + 1));
}

export async function archiveHeader(path: string): Promise<Entry> {
  const files = await listFiles(path);
  const header = HEADERS.map((name) => files.get(name)).find(Boolean);
  if (header) return toEntry(header, 0);
  throw new UnreadableFile('It is a ZIP archive but not an Inspect log. Extract it and open the file inside.');
}

function toEntry(file: ZipEntry, line: number): Entry {
  const { relativeOffsetOfLocalHeader: start, compressionMethod: method, compressedSize, uncompressedSize } = file;
  const end = start + LOCAL_HEADER + file.fileNameLength + compressedSize;
  return { start, end, line, packed: { method, compressedSize, size: uncompressedSize } };
}

/** Where a name occurs twice the later entry stands, which is how Inspect replaces a sample. */
async function listFiles(path: string): Promise<Map<string, ZipEntry>> {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    const zip = await fromRandomAccessReaderPromise(new ReadAhead(handle), size);
    if (zip.entryCount > MOST_ARCHIVE_ENTRIES) throw tooLarge(`has more than ${MOST_ARCHIVE_ENTRIES} entries`);
    const limit = largestExpansion(size);
    const files = new Map<string, ZipEntry>();
    let expanded = 0;
    for await (const file of zip.eachEntry()) {
      expanded += file.uncompressedSize;
      if (expanded > limit) throw tooLarge(`expands to more than ${Math.round(limit / MEGABYTE)} MB`);
      files.set(file.fileName, file);
    }
    return files;
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile('It is a damaged or half-written ZIP archive. Copy it again once it is complete.');
  } finally {
    await handle.close();
  }
}

function tooLarge(how: string): UnreadableFile {
  return new UnreadableFile(`The archive ${how}, which is the limit. Use "inspect log convert --to json" on it.`);
}

/** Left to itself, yauzl reads from the disk twice for each entry, which takes seconds for a large log. */
class ReadAhead extends RandomAccessReader {
  private window = Buffer.alloc(0);
  private start = 0;

  constructor(private readonly file: FileHandle) {
    super();
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    this.bytesAt(position, length).then((bytes) => done(null, bytes.copy(target, offset)), done);
  }

  private async bytesAt(position: number, length: number): Promise<Buffer> {
    if (position < this.start || position + length > this.start + this.window.length) {
      const { buffer, bytesRead } = await this.file.read({ buffer: Buffer.alloc(length + READ_AHEAD), position });
      this.window = buffer.subarray(0, bytesRead);
      this.start = position;
    }
    return this.window.subarray(position - this.start, position - this.start + length);
  }
}
