import { createScanner } from 'jsonc-parser';
import { holdsProblem } from '../formats/formats';
import { parseRow } from './parse-row';
import type { Layout } from '../source';

const LIST_NAME =
  /^"(samples|results|records|rows|items|examples|instances|data|details|outputs|predictions|responses|generations|traces|evaluations|problems|questions)"$/i;
const LIST_START = /\s*:\s*\[(?=\s*\{)/y;
const NUMBERED_RECORDS = /\s*\{(?=\s*"\d+"\s*:\s*\{)/y;

/**
 * Finds the records of a file that is one JSON object, such as an Inspect log. The header is what the object says
 * before them. `head` has one character a byte.
 */
export function findRecordList(head: string, start: number): { layout: Layout; header?: unknown } | undefined {
  const numbered = endOfMatch(NUMBERED_RECORDS, head, start);
  if (numbered) return { layout: listAt(head, numbered, 'object') };

  const scanner = createScanner(head, true);
  scanner.setPosition(start);
  let depth = 0;
  do {
    scanner.scan();
    const token = head.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    else if (depth === 1 && LIST_NAME.test(token)) {
      const list = endOfMatch(LIST_START, head, scanner.getPosition());
      if (!list) continue;
      const parsed = parseRow(Buffer.from(`${head.slice(start, list)}]}`, 'latin1'));
      // An object with a problem of its own is one record, and the list holds its samples.
      if (!parsed || 'reason' in parsed || holdsProblem(parsed.row)) return undefined;
      return { layout: listAt(head, list, 'array'), header: parsed.row };
    }
  } while (depth > 0 && scanner.getPosition() < head.length);
  return undefined;
}

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function listAt(head: string, start: number, within: 'array' | 'object'): Layout {
  return { kind: 'values', start, line: head.slice(0, start).split('\n').length, within };
}
