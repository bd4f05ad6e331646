import type { Graph, Span } from '../problem/graph';
import { statedModulus } from '../problem/modulus';
import type { Analysis, Part, Step } from '../trace/analysis';
import type { TraceRecord } from '../trace/record';
import { countRivals } from '../trace/reward/rivals';

/** A row of TRL's stepwise supervision type. */
export interface StepLabels {
  prompt: string;
  /** Joined, they are the trace. */
  completions: string[];
  labels: boolean[];
}

export type WhyLeftOut = 'noGraph' | 'noModulus' | 'noSteps' | 'unsure';

/** The greatest share of a trace's equations that may be unread, and the most rivals that a right value may have. */
const MOST_UNREAD = 0.25;
const MOST_RIVALS = 4;

/** What closes the sentence or the line of a step, with the markup and the white space that go with it. */
const CLOSE = /(?:[.!?](?=[\s*]|$)\**|\n|$)(?:\s*(?:\\\]|\$\$)(?=\s*\n))?\s*/;

/** The trace cut after each step, with whether that step's value is true; or why no labels can be given. */
export function stepLabelsOf(record: TraceRecord, analysis: Analysis): StepLabels | WhyLeftOut {
  const { graph, steps, parts } = analysis;
  if (!graph) return 'noGraph';
  if (graph.modulusUnknown) return 'noModulus';
  if (steps.length === 0) return 'noSteps';
  if (!isSure(analysis, graph)) return 'unsure';

  const { text, starts } = wholeTrace(record, parts);
  const cuts: { end: number; label: boolean }[] = [];
  parts.forEach((part, at) => {
    const marks = marksIn(part, analysis);
    marks.forEach(({ end, label }, place) => {
      const gap = part.text.slice(end, marks[place + 1]?.start);
      const close = CLOSE.exec(gap)!;
      // Where the next step shares the sentence, the words between the two lead up to that one.
      const isShared = close[0] === '' && place + 1 < marks.length;
      const taken = isShared ? /^[\s,;:)*]*/.exec(gap)![0].length : close.index + close[0].length;
      cuts.push({ end: starts[at]! + end + taken, label });
    });
  });
  cuts.at(-1)!.end = text.length;
  return {
    prompt: withModulus(record.problem, graph),
    completions: cuts.map(({ end }, at) => text.slice(cuts[at - 1]?.end ?? 0, end)),
    labels: cuts.map(({ label }) => label),
  };
}

/** A model cannot learn that 7 + 4 is 1 from a prompt that does not say why. */
function withModulus(problem: string, { modulus }: Graph): string {
  return !modulus || statedModulus(problem) === modulus
    ? problem
    : `${problem}\n\nAll arithmetic is modulo ${modulus}.`;
}

/** Whether nothing in the analysis hints that a step was misread, or that a wrong one went unread. */
function isSure(analysis: Analysis, graph: Graph): boolean {
  const { steps, parts, missing, shares, answer } = analysis;
  if (
    parts.some(({ overlong }) => overlong) ||
    shares.unread > MOST_UNREAD ||
    missing.some(({ mentioned }) => mentioned)
  )
    return false;
  if (steps.some(({ check, suspects }) => check === 'unchecked' || suspects)) return false;
  const builtOn = new Set(steps.flatMap(({ check, parameter }) => (check === 'inherited' ? parameter!.inputs : [])));
  const isBorneOut = ({ clear, cause, parameter, value }: Step): boolean =>
    clear ||
    cause === 'arithmetic' ||
    cause === 'reduction' ||
    builtOn.has(parameter!) ||
    (parameter === graph.asked && value === answer);
  if (steps.some((step) => step.check === 'wrong' && !isBorneOut(step))) return false;
  return [...countRivals(analysis, graph).values()].every((rivals) => rivals <= MOST_RIVALS);
}

/** A part's steps, and the final answer where it stands apart from them, in order. */
function marksIn({ name }: Part, { graph, steps, answerSpan, outcome }: Analysis): (Span & { label: boolean })[] {
  const answer = answerSpan?.part === name ? answerSpan : null;
  const holdsAnswer = ({ start, end }: Span) => answer !== null && start < answer.end && answer.start < end;
  const marks = steps
    .filter(({ part }) => part === name)
    .map((step) => {
      // An answer that is not reduced has a true value, and is wrong all the same.
      const isWrongAnswer = step.parameter === graph!.asked && holdsAnswer(step) && outcome !== 'correct';
      return { start: step.start, end: step.end, label: step.check === 'right' && !isWrongAnswer };
    });
  if (answer && !marks.some(holdsAnswer)) marks.push({ ...answer, label: outcome === 'correct' });
  return marks.sort((a, b) => a.start - b.start);
}

/** The text as the model wrote it, thinking tags and all, and where each part starts in it. */
function wholeTrace({ response = '' }: TraceRecord, parts: Part[]): { text: string; starts: number[] } {
  const [first, second] = parts;
  if (first!.field === 'response') return { text: response, starts: parts.map(({ offset }) => offset) };
  return { text: first!.text + (second?.text ?? ''), starts: [0, first!.text.length] };
}
