import { basename } from 'node:path';
import type { TraceDocument } from '../../document/document';
import { renderDocument } from '../../document/render-document';
import { describeSource } from '../../records/source';
import type { ResultsFile, Trace } from '../../results/results-file';
import type { Address } from './address';

/** What one tab of the trace view shows. */
export interface Page extends Trace {
  address: Address;
  document: TraceDocument;
  /** Absent for a live trace. */
  file?: ResultsFile;
  running: boolean;
  /** Grows whenever the text may have changed. The editor takes it for a modification time. */
  version: number;
}

let lastVersion = 0;

export function createPage(
  address: Address,
  trace: Trace,
  { file, running = false }: { file?: ResultsFile; running?: boolean },
): Page {
  const document = renderDocument(trace.record, trace.analysis, {
    necessaryOnly: address.necessaryOnly,
    running,
    estimatedTokens: trace.tokens?.estimated ? trace.tokens.count : undefined,
    details: file && typeof address.source === 'object' ? provenance(file, address.source.row) : [],
  });
  lastVersion = Math.max(lastVersion + 1, Date.now());
  return { ...trace, address, document, file, running, version: lastVersion };
}

function provenance(file: ResultsFile, row: number): [string, string][] {
  const line = file.lineOf(row);
  const place = line === undefined ? '' : `, ${file.source.layout.unit} ${line}`;
  return [
    ['File', basename(file.path) + place],
    ['Format', describeSource(file.source)],
  ];
}
