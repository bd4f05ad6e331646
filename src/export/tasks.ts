import { ofEachTrace } from '../records/read-records';
import { jsonLine } from './json-lines';
import { exportedLine } from './records';

/** Workers send finished text, which crosses between threads far faster than an analysis. */
export const exportTasks = {
  jsonLines: ofEachTrace(jsonLine),
  exportedLines: ofEachTrace(exportedLine),
};

export type ExportTasks = typeof exportTasks;
