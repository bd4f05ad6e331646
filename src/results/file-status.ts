import { describeSource } from '../records/source';
import { formatName } from '../report/format';
import type { FileStatus } from '../report/messages';
import type { ResultsFile } from './results-file';

/** How reading a file has gone, as the results browser shows it. */
export function statusOf({ source, progress, damaged, unfinishedLine, failure }: ResultsFile): FileStatus {
  return {
    source: formatName(describeSource(source)),
    progress: progress.done || failure ? null : progress.bytesRead / Math.max(1, progress.bytes),
    unreadable: damaged.length,
    firstUnreadable: damaged[0] ? { ...damaged[0], unit: source.layout.unit } : null,
    unfinishedLine,
    notices: source.notices.map(formatName),
    failure,
    trainingStep: source.trainingStep,
  };
}
