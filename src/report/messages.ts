import type { Bookmark, FileName, ListedRows } from './dataset';
import type { GraphPicture } from './graph-picture';
import type { Group, Grouping } from './grouping';
import type { PackedRows } from './packed-rows';
import type { ViewState } from './view-state';

export interface FileStatus {
  /** The format and the fields that were used. */
  source: string;
  /** From 0 to 1 while the file is being read, then null. */
  progress: number | null;
  unreadable: number;
  /** `unit` is what the file is counted in, such as lines or rows. */
  firstUnreadable: { unit: string; line: number; reason: string } | null;
  /** A last line that is still being written. It is not among the unreadable. */
  unfinishedLine: number | null;
  /** What the user should know about how the file was read. */
  notices: string[];
  /** Why the file cannot be read, or no longer can. */
  failure: string | null;
  /** Naming the file's fields may end the failure. */
  needsFields?: boolean;
  /** The field that holds the step of training, in a trainer's rollouts. */
  trainingStep?: string;
}

/** What the webview keeps for the editor, which hands it back to restore a panel after a reload. */
export interface SavedPanel {
  paths?: string[];
  /** The one path is a folder. */
  isRun?: boolean;
}

/** What the host tells the results browser unasked. */
export type Update =
  | ({ type: 'files'; names: FileName[]; byFile: boolean } & SavedPanel)
  /** A file joined the run. */
  | { type: 'file'; name: FileName }
  /** How many files a run is expected to have, until all of those have been tried. Then 0. */
  | { type: 'expected'; files: number }
  | { type: 'status'; file: number; status: FileStatus }
  /** Appends or replaces rows. */
  | { type: 'rows'; file: number; start: number; rows: PackedRows }
  | { type: 'reset'; file: number }
  /** The trace view moved to this trace. */
  | { type: 'shown'; at: Bookmark };

export interface ShowRequest {
  at: Bookmark;
  focus?: boolean;
  step?: number;
}

export type FileAction = 'evaluate' | 'setModulus' | 'chooseFields' | 'showUnreadable' | 'retry' | 'compare';

/** What the results browser may ask of its host, which is the editor or the HTML report's own page. */
export interface HostApi {
  show(request: ShowRequest): Promise<void>;
  showPair(a: Bookmark, b: Bookmark): Promise<void>;
  /** The file and then the index of each trace for Next Trace to follow, or null for one file in its own order. */
  setOrder(pairs: Uint32Array | null): Promise<void>;
  graph(at: Bookmark): Promise<GraphPicture>;
  /** Each file's matching rows. */
  search(text: string): Promise<number[][]>;
  /** The fields that traces can be grouped by. */
  fields(): Promise<string[]>;
  /** Each file's value in each row. */
  fieldValues(field: string): Promise<Group[][]>;
  act(action: FileAction, file: number): Promise<void>;
  /** `name` ends in the image's format. */
  saveImage(name: string, bytes: Uint8Array): Promise<void>;
  saveFigures(name: string, lines: object[]): Promise<void>;
  /** Takes each file's rows. */
  saveRecords(rows: ListedRows[]): Promise<void>;
  saveStepLabels(rows: ListedRows[]): Promise<void>;
  /** `opening` are the first traces that the view shows. */
  saveReport(view: ViewState, grouping: Grouping, opening: Bookmark[]): Promise<void>;
}

export type ViewMessage = { type: 'ready' } | { type: 'call'; id: number; method: keyof HostApi; args: unknown[] };

export type HostMessage = Update | { type: 'reply'; id: number; result?: unknown; error?: string };
