import { mapPacked } from '../problem/lists';
import type { Analysis, Part, Step } from './analysis';
import { grade, Grader } from './grading';
import { readWithoutGraph } from './judgement/arithmetic/read-without-graph';
import type { Findings } from './judgement/findings';
import { readOnGraph } from './judgement/graph/read-on-graph';
import { paperMeasures } from './paper';
import { splitParts, type PartText } from './parts';
import { PremisesCache } from './premises';
import type { TraceRecord } from './record';
import { timelineOf, timelineShares } from './timeline/timeline';

const cache = new PremisesCache();

/** Everything we can tell about one trace. Pure, linear in the record's size, and it never throws. */
export function analyze(record: TraceRecord): Analysis {
  const premises = cache.premisesOf(record);
  const { gold } = premises;
  const grader = gold && new Grader(gold);
  const reading = premises.readingFor(record);
  const { graph, fault } = reading;
  const texts = splitParts(record);
  const findings = graph
    ? readOnGraph(premises.vocabularyOf(graph), texts, gold)
    : readWithoutGraph(premises.backgroundOf(reading), texts, grader);
  const { steps, answer, necessarySteps, firstError, suspicion, departure } = findings;
  const verdict = grade(record, graph, grader, texts, answer);
  const timeline = timelineOf(texts, findings, verdict.outcome);
  // A problem that was never run, a failed request and text that we did not read cannot be said to leave anything out.
  const isRead = texts.length > 0 && !texts.some(({ overlong }) => overlong);
  const missing = isRead ? findings.missing : [];
  return {
    basis: graph ? 'graph' : necessarySteps === null ? 'trace' : 'reference',
    ...verdict,
    op: record.op ?? graph?.op ?? null,
    graph,
    problemFault: fault,
    answer: answer?.value ?? null,
    answerSpan: answer && { part: answer.part, start: answer.start, end: answer.end },
    parts: mapPacked(texts, (text, i) => partOf(text, steps, isRead ? findings.parts[i]!.missing : [])),
    steps,
    uses: findings.uses,
    missing,
    necessarySteps,
    parameterHit: necessarySteps && isRead ? 1 - missing.length / necessarySteps : null,
    firstError,
    suspicion,
    departure,
    lucky: verdict.outcome === 'correct' && graph !== null && firstError !== null,
    timeline,
    shares: { unread: unreadShare(findings), ...timelineShares(texts, timeline, steps) },
    paper: paperMeasures(texts, findings, verdict.expected),
  };
}

function partOf({ name, text, field, offset, overlong }: PartText, steps: Step[], missing: Part['missing']): Part {
  const counts = { necessary: 0, repeat: 0, redundant: 0 };
  for (const step of steps) if (step.part === name && step.role) counts[step.role]++;
  return { name, text, field, offset, overlong, counts, missing };
}

function unreadShare({ parts }: Findings): number {
  return sum(parts, ({ unread }) => unread) / (sum(parts, ({ equations }) => equations) || 1);
}

function sum<T>(items: T[], amount: (item: T) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}
