import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { TraceRecord } from '../../trace/record';
import type { Library } from '../library/library';
import { reportError } from '../log';
import type { Pages } from './pages';
import type { LiveTrace } from './trace-views';

const REDRAW_INTERVAL_MS = 200;

/** Feeds a live page. One analysis runs at a time, and always on the newest record. */
export function feedLiveTrace(id: string, pages: Pages, library: Library): Omit<LiveTrace, 'tieTo'> {
  const closed = new vscode.EventEmitter<void>();
  const listener = pages.onDidDrop(() => {
    if (pages.hasLive(id)) return;
    closed.fire();
    vscode.Disposable.from(listener, closed).dispose();
  });

  let waiting: { record: TraceRecord; running: boolean } | undefined;
  let isDrawing = false;

  async function drawWaiting(): Promise<void> {
    isDrawing = true;
    try {
      while (waiting && pages.hasLive(id)) {
        const { record, running } = waiting;
        waiting = undefined;
        const trace = await library.analyze(record);
        if (pages.hasLive(id)) pages.setLive(id, trace, running);
        await setTimeout(REDRAW_INTERVAL_MS);
      }
    } finally {
      isDrawing = false;
    }
  }

  function offer(record: TraceRecord, running: boolean): void {
    waiting = { record, running };
    if (!isDrawing) drawWaiting().catch(reportError);
  }

  return {
    update: (record) => offer(record, true),
    finish: (record) => offer(record, false),
    onDidClose: closed.event,
  };
}
