import assert from 'node:assert/strict';
import type { Step } from '../../../src/trace/analysis';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';

/** Elm has 3 Aldi and 1 Lidl; Aldi has 6 Green Tea and 4 Jam, so 0 products; Oak has 7 Aldi, which is not needed. */
export const STORES = {
  modulus: 10,
  problem: `Background: There are 2 types of District: Elm Park and Oak Hill.
There are 2 types of Supermarket: Aldi and Lidl. There are 2 types of Product: Green Tea and Jam.
The number of each Elm Park's Aldi is 3.
The number of each Oak Hill's Aldi is 7.
The number of each Aldi's Green Tea is 2 times as much as each Elm Park's Aldi.
The number of each Aldi's Jam is 8 more than each Aldi's Green Tea.
The number of each Elm Park's Lidl is 1 more than each Aldi's Product.
How many Lidl does Elm Park have?`,
};

function label({ parameter, value, role, check, cause, suspects }: Step) {
  const marks = [
    role === 'necessary' ? '' : (role ?? 'roleless'),
    cause ?? (suspects ? 'suspect' : check === 'right' ? '' : check),
  ];
  return [`${parameter?.name ?? ''}=${value}`, ...marks].filter(Boolean).join(' ');
}

/**
 * Takes a response with its steps marked as «text|Name=value role check», and expects just those steps back. The role
 * is left out where it is `necessary` and the check where it is `right`; a wrong step gives its cause.
 */
export function check(marked: string, record: Partial<TraceRecord> = STORES) {
  const response = marked.replace(/«([^«»]*)\|[^«»|]*»/g, '$1');
  const analysis = analyze({ problem: '', ...record, response });
  let redrawn = '';
  let at = 0;
  for (const step of analysis.steps) {
    const { offset } = analysis.parts.find(({ name }) => name === step.part)!;
    redrawn += `${response.slice(at, offset + step.start)}«${response.slice(offset + step.start, offset + step.end)}|${label(step)}»`;
    at = offset + step.end;
  }
  assert.equal(redrawn + response.slice(at), marked);
  return analysis;
}

export const names = (missing: { name: string }[]) => missing.map(({ name }) => name);
