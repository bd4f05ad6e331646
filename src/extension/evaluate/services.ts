import type * as vscode from 'vscode';
import type { Library } from '../library/library';
import type { ModelStore } from '../models/model-store';
import type { TraceViews } from '../trace-view/trace-views';
import type { PromptPreview } from './prompt-preview';

export interface Services {
  models: ModelStore;
  library: Library;
  views: TraceViews;
  preview: PromptPreview;
  /** Where single evaluations are saved while no folder is open, or none that takes them. */
  storage: vscode.Uri;
  /** Aborts when the extension stops. */
  shutdown: AbortSignal;
}
