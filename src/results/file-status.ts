import type { FileStatus } from '../report/messages';
import type { ResultsFile } from './results-file';

/** How reading a file has gone, as the results browser shows it. */
export function statusOf({ source, progress, unreadable, failure }: ResultsFile): FileStatus {
  const fields = Object.entries(source.fields).flatMap(([field, path]) => {
    const shown = ['problem', 'prompt', 'response', 'reasoning', 'solution', 'answer'].includes(field);
    return shown && path && path !== field ? `${field} from ${path}` : [];
  });
  return {
    source: [source.format, ...fields].join(', '),
    progress: progress.done || failure ? null : progress.bytesRead / Math.max(1, progress.bytes),
    unreadable: unreadable.length,
    firstUnreadable: unreadable[0] ?? null,
    notices: source.notices,
    failure,
  };
}
