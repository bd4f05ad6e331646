import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseEntries } from './layout/entry-reader';
import { scan } from './layout/scan';
import type { Row } from './parse-row';

/** The file holds something that a run must neither overwrite nor mix into. */
export class OtherContent extends Error {}

export interface Survey {
  /** The jobs that have a reply. */
  done: Set<string>;
  /** The lines to take out before appending: failures, which will be tried again, and a torn last line. */
  stale: Set<number>;
  endsMidLine: boolean;
}

export interface JsonLine {
  /** From 1. */
  line: number;
  /** Absent where the line is not a JSON object. */
  row?: Row;
  text?: string;
  hasLineEnd: boolean;
}

const RESULT_START = '{"format":1,';

/** What a run's file holds, changing nothing. Throws `OtherContent` unless every reply in it `belongs` to the run. */
export async function surveyLog(file: string, belongs: (job: string) => boolean): Promise<Survey> {
  const survey: Survey = { done: new Set(), stale: new Set(), endsMidLine: false };
  if (!existsSync(file)) return survey;
  for await (const { line, row, hasLineEnd } of readJsonLines(file)) {
    const job = typeof row?.job === 'string' ? row.job : undefined;
    const isTorn = !row && !hasLineEnd && (survey.done.size > 0 || (await startsLikeResults(file)));
    survey.endsMidLine = !hasLineEnd;
    if (isTorn || (job && row?.error !== undefined)) survey.stale.add(line);
    else if (job && belongs(job)) survey.done.add(job);
    else {
      const what = job ? 'another run, with other problems, models or settings' : 'something other than this run';
      throw new OtherContent(`${basename(file)} holds ${what} (line ${line}). Choose another file.`);
    }
  }
  return survey;
}

/** The lines that are not blank, whatever their fields. */
export async function* readJsonLines(file: string): AsyncGenerator<JsonLine> {
  const { size } = await stat(file);
  for await (const { entries } of scan(file, { kind: 'lines', start: 0 })) {
    for (const [{ line, end }, parsed] of parseEntries(file, entries)) {
      if (parsed) yield { line, hasLineEnd: end < size, ...('row' in parsed && parsed) };
    }
  }
}

async function startsLikeResults(file: string): Promise<boolean> {
  return RESULT_START.startsWith(await text(createReadStream(file, { end: RESULT_START.length - 1 })));
}
