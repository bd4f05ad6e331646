import type { FileStatus } from '../report/messages';
import type { ResultsFile } from './results-file';
import { describeSource } from '../records/source-description';

/** How reading a file has gone, as the results browser shows it. */
export function statusOf({ source, progress, unreadable, failure }: ResultsFile): FileStatus {
  return {
    source: describeSource(source),
    progress: progress.done || failure ? null : progress.bytesRead / Math.max(1, progress.bytes),
    unreadable: unreadable.length,
    firstUnreadable: unreadable[0] ?? null,
    notices: source.notices,
    failure,
  };
}
