import { stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';

/** The manifest has the same list. */
export const RESULTS_EXTENSIONS = ['jsonl', 'ndjson', 'json', 'eval', 'csv', 'tsv', 'parquet', 'gz'];

const MOST_FILES = 10_000;
const IGNORED = ['**/node_modules/**', '**/*.run.json', '**/*.tar.gz'];

/** The files of a folder, at any depth, or of a glob, with numbers in their order. Undefined for any other path. */
export async function filesOfRun(path: string): Promise<string[] | undefined> {
  const status = await stat(path).catch(() => undefined);
  if (status && !status.isDirectory()) return undefined;
  const { glob, isDynamicPattern } = await import('tinyglobby');
  const pattern = process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  if (!status && !isDynamicPattern(pattern)) return undefined;

  const files = status
    ? (await glob(`**/*.{${RESULTS_EXTENSIONS.join()}}`, { cwd: path, ignore: IGNORED })).map((name) =>
        join(path, name),
      )
    : await glob(pattern, { ignore: IGNORED, absolute: isAbsolute(path) });
  if (files.length > MOST_FILES) throw new Error(`${path} has more than ${MOST_FILES} files, which is the limit.`);
  return files.sort(new Intl.Collator('en', { numeric: true }).compare);
}
