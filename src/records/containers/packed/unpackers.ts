// A bundle of its own, because most files are plain JSON and never need these libraries.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { parquetLines } from './parquet';
import { tableLines } from './table';

export { onExit } from 'signal-exit';

/** Each gives a file's content in a form that can be read by offset, or throws a message for the user. */
export const UNPACKERS = { gzip: gunzipped, parquet: parquetLines, table: tableLines };

async function* gunzipped(path: string): AsyncGenerator<Buffer> {
  try {
    yield* pipeline(createReadStream(path), createGunzip({ chunkSize: 256 * 1024 }), () => undefined);
  } catch (cause) {
    throw new Error('It is a damaged or half-written gzip file. Copy it again once it is complete.', { cause });
  }
}
