import type { TraceDocument } from '../document/document';
import type { RowKey } from './dataset';
import type { GraphPicture } from './graph-picture';
import type { Group, Grouping } from './grouping';
import type { Update } from './messages';

/** A trace that the HTML report can show in full. */
export interface EmbeddedTrace {
  type: 'trace';
  at: RowKey;
  document: TraceDocument;
  /** A tooltip for each step. */
  hints: string[];
  graph: GraphPicture;
}

/** The report holds what the editor would have sent the browser, and answers to what the browser may ask. */
export type ReportEntry = Update | EmbeddedTrace | { type: 'grouping'; grouping: Grouping; values: Group[][] };
