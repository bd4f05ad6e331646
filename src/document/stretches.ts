import type { Span } from '../problem/graph';
import type { Analysis, Part, PartSpan, Passage, Step } from '../trace/analysis';
import { LONGEST_READ } from '../trace/parts';
import { disjoint } from '../trace/spans';
import { describePassage } from './course';
import type { Stretch } from './document-writer';
import { toFieldSpan } from './fields';

/** In characters. A shorter passage is shaded where it stands, and gets no line of its own. */
const SHORTEST_HEADED = 200;
const ENDING_SHOWN = 2000;

/** All of a part, with a heading before each long check, detour and loop. `folded` leaves only their headings. */
export function passageStretches(analysis: Analysis, part: Part, folded = false): Stretch[] {
  const { timeline } = analysis;
  const landmarks = [
    timeline.answers[timeline.firstFinal ?? -1],
    timeline.answers[timeline.firstRight ?? -1],
    ...faultySteps(analysis),
  ];
  const holds =
    ({ start, end }: Passage) =>
    (span?: PartSpan) =>
      span?.part === part.name && start < span.end && span.end <= end;
  const stretches: Stretch[] = [];
  const add = (start: number, end: number, heading?: Stretch['heading']): void => {
    const span = trimmed(part.text.slice(start, end), part.offset + start);
    const spaced =
      !folded && start > 0 && /\n\s*\n\s*$/.test(part.text.slice(Math.max(0, start - 8), span.start - part.offset));
    if (span.start < span.end || heading) stretches.push({ ...span, spaced, heading });
  };
  let from = 0;
  for (const passage of headedPassages(analysis, part)) {
    const { start, end, kind } = passage;
    add(from, start);
    const isHidden = folded && !landmarks.some(holds(passage));
    add(start, isHidden ? start : end, { kind, text: describePassage(analysis, passage) });
    from = end;
  }
  add(from, part.text.length);
  return stretches;
}

/** Leaves out what lies between the text that steps were read in and the part's ending. */
export function abridge(stretches: Stretch[], { offset, text }: Part): Stretch[] {
  const [from, to] = [offset + LONGEST_READ, offset + text.length - ENDING_SHOWN];
  if (from >= to) return stretches;
  const gap = `… ${(to - from).toLocaleString('en-US')} characters are left out …`;
  return [
    ...stretches.filter(({ start }) => start < from).map((one) => ({ ...one, end: Math.min(one.end, from) })),
    { start: from, end: from, gap },
    ...stretches.filter(({ end }) => end > to).map((one) => (one.start < to ? { start: to, end: one.end } : one)),
  ];
}

/** Whether folding goes by passages. On a graph the steps say better what leads to the answer. */
export function foldsByPassage(analysis: Analysis): boolean {
  const { graph, parts, steps } = analysis;
  return (
    !graph &&
    (steps.every(({ role }) => role === null) || parts.some((part) => headedPassages(analysis, part).length > 0))
  );
}

export function necessaryStretches(analysis: Analysis, part: Part): Span[] {
  const { steps, answerSpan } = analysis;
  const kept = [...steps.filter(({ role }) => role === 'necessary'), ...faultySteps(analysis), answerSpan];
  return disjoint(kept.flatMap((span) => (span?.part === part.name ? [toFieldSpan(analysis, span)] : [])));
}

export function trimmed(text: string, offset = 0): Span {
  const start = offset + text.length - text.trimStart().length;
  return { start, end: Math.max(start, offset + text.trimEnd().length) };
}

/** Where the trace first goes wrong, and the steps that lack an input. Folding never hides these. */
function faultySteps({ steps, firstError, suspicion, departure, missing, parts }: Analysis): (Step | undefined)[] {
  const lacking = [missing, ...parts.map((part) => part.missing)].flat().map(({ neededAt }) => neededAt);
  return [(firstError ?? suspicion ?? departure)?.step, ...lacking].map((index) => steps[index ?? -1]);
}

function headedPassages({ timeline }: Analysis, { name }: Part) {
  return timeline.passages.filter(
    (passage): passage is Passage & { kind: 'check' | 'detour' | 'loop' } =>
      passage.part === name && passage.kind !== 'work' && passage.end - passage.start >= SHORTEST_HEADED,
  );
}
