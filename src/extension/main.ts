import type * as vscode from 'vscode';
import { register as registerBrowser } from './browser';
import { register as registerEvaluate } from './evaluate';
import { register as registerInline } from './inline';
import { register as registerLibrary } from './library';
import { Library } from './library/library';
import { log } from './log';
import { ModelStore, register as registerModels } from './models';
import { register as registerSample } from './sample';
import { register as registerTraceView } from './trace-view';
import { Painter } from './trace-view/painter';
import type { TraceViews } from './trace-view/trace-views';

/** What it returns is for the tests that run in the extension host. */
export function activate(context: vscode.ExtensionContext): { views: TraceViews } {
  const library = new Library(context);
  const models = new ModelStore(context);
  const painter = new Painter();
  const traceView = registerTraceView(library, painter);
  context.subscriptions.push(
    log,
    library,
    painter,
    traceView,
    registerLibrary(library),
    registerInline(library, traceView.views, painter),
    registerBrowser(context, library, traceView.views),
    registerModels(models),
    registerEvaluate({ models, library, views: traceView.views, storage: context.globalStorageUri }),
    registerSample(context.extensionUri),
  );
  return { views: traceView.views };
}
