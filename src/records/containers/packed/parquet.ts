import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { LARGEST_ROW_GROUP, MEGABYTE } from '../../limits';

/** The rows of a Parquet file as lines of JSON, read one group of rows at a time. */
export async function* parquetLines(path: string): AsyncGenerator<string> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  if (metadata.row_groups.some((group) => group.total_byte_size > LARGEST_ROW_GROUP)) {
    throw new Error(
      `It has a row group of more than ${LARGEST_ROW_GROUP / MEGABYTE} MB, which is the limit. ` +
        'Write it again with a smaller row_group_size.',
    );
  }
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd, utf8: false }).catch(refuse);
    for (const row of rows) yield `${JSON.stringify(row, asJson)}\n`;
    rowStart = rowEnd;
  }
}

/** Raw bytes, such as an image, are left out. An integer past 2^53 keeps its digits as a string. */
function asJson(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Uint8Array ? null : value;
}

function refuse(cause: Error): never {
  throw new Error(`It is a damaged or half-written Parquet file (${cause.message}).`, { cause });
}
