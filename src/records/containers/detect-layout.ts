import { open, stat } from 'node:fs/promises';
import { MEGABYTE } from '../limits';
import { UnreadableFile, type Layout } from '../source';
import { findRecordList } from './record-list';

/** Room for the header of a large Inspect log, which comes before its samples. */
const HEAD = 16 * MEGABYTE;
const FIRST_LOOK = 64 * 1024;
const BYTE_ORDER_MARK = '\xEF\xBB\xBF';

const FIRST_JSON = /^[ \t]*(\{|\[(?=\s*[{[\]]))/m;
const A_RECORD_A_LINE = /^.*\},?\s*\n\{/;
const PRETTY = /^.*[,[{][ \t\r]*\n\s*"|^.*\[\s*\n\s*\{/;
const RUN_TOGETHER = /^.*\}[ \r]*\{"/;

const compressed = (kind: string, tool: string): string =>
  `It is compressed with ${kind}. Decompress it first, for example with "${tool}".`;
const table = (kind: string, reader: string): string =>
  `It is ${kind}. Convert it to JSONL, for example with pandas: ` +
  `${reader}(path).to_json("results.jsonl", orient="records", lines=True).`;

/* eslint-disable no-control-regex -- these are file signatures */
const REFUSALS: [signature: RegExp, message: string][] = [
  [/^\x1F\x8B/, compressed('gzip', 'gunzip -k')],
  [/^\x28\xB5\x2F\xFD/, compressed('zstd', 'zstd -d')],
  [/^BZh\d/, compressed('bzip2', 'bunzip2 -k')],
  [/^\xFD7zXZ/, compressed('xz', 'unxz -k')],
  [/^PAR1/, table('a Parquet file', 'read_parquet')],
  [/^(ARROW1|\xFF\xFF\xFF\xFF)/, table('an Arrow file', 'read_feather')],
  [/^version https:\/\/git-lfs/, 'It is a Git LFS pointer, not the file itself. Fetch it with "git lfs pull".'],
  [
    /^(\xFF\xFE|\xFE\xFF|\0*[[{\s]\0+[^\0]\0)/,
    'It is in UTF-16 or UTF-32. Save it as UTF-8; in PowerShell, use "Set-Content -Encoding utf8" in place of ">".',
  ],
];
/* eslint-enable no-control-regex */

/** Goes by content alone, because arrays and pretty-printed records are often named `.jsonl`. */
export async function detectLayout(path: string): Promise<{ layout: Layout; header?: unknown }> {
  const first = await readHead(path, FIRST_LOOK);
  const refusal = REFUSALS.find(([signature]) => signature.test(first));
  if (refusal) throw new UnreadableFile(refusal[1]);
  if (first.startsWith('PK')) return { layout: { kind: 'archive' } };

  const start = first.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  // A script's own output may come before the JSON. It is reported as unreadable lines, and says nothing of the layout.
  const text = first.slice(start + Math.max(0, first.slice(start).search(FIRST_JSON))).trimStart();
  const loose: Layout = { kind: 'values', start, line: 1, within: 'nothing' };
  if (/^\[\s*([{[\]]|$)/.test(text)) return { layout: loose };
  if (!text.startsWith('{') || A_RECORD_A_LINE.test(text)) return { layout: { kind: 'lines', start } };

  const list = findRecordList(first.length < FIRST_LOOK ? first : await readHead(path, HEAD), start);
  if (list) return list;
  return { layout: PRETTY.test(text) || RUN_TOGETHER.test(text) ? loose : { kind: 'lines', start } };
}

/** One character a byte, so that offsets into the text are offsets into the file. */
async function readHead(path: string, length: number): Promise<string> {
  const status = await stat(path);
  if (status.isDirectory()) throw new UnreadableFile('It is a folder. Name a file inside it.');
  if (!status.isFile()) throw new UnreadableFile('It is a pipe or a device. Save its content to a file first.');
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(Math.min(length, status.size)) });
    return buffer.toString('latin1', 0, bytesRead);
  } finally {
    await file.close();
  }
}
