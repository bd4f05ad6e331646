import type { Analysis, Basis, Part, Role } from '../trace/analysis';
import { countedPart } from '../trace/counted-part';
import { LONGEST_READ } from '../trace/parts';
import type { TraceRecord } from '../trace/record';
import { skippedIn } from './gaps';
import { CAUSE_PHRASES } from './legend';
import { brief, joinFacts, listSome, percent } from './phrases';

const BASES: Record<Basis, string> = {
  graph: "checked against the problem's graph",
  reference: 'checked against the worked solution',
  trace: 'checked for its own arithmetic only',
};

/** `wrong · op 8 · 5 necessary · 3 redundant · 1 missing` */
export function headline(analysis: Analysis): string {
  const op = analysis.op !== null && `op ${analysis.op}`;
  if (analysis.parts.length === 0) return joinFacts([analysis.outcome === 'error' ? 'request failed' : 'not run', op]);
  const { missing } = analysis;
  const unread = missing.filter(({ mentioned }) => mentioned).length;
  return joinFacts([
    outcomeLabel(analysis),
    op,
    stepCounts(analysis, countedPart(analysis)!.counts),
    missing.length > unread && `${missing.length - unread} missing`,
    unread > 0 && `${unread} with no value read`,
  ]);
}

/** Which trace this is, what it answered and what it was checked against. */
export function byline(record: TraceRecord, { answer, expected, basis, parts }: Analysis): string {
  return joinFacts([
    answer !== null && `answered ${brief(answer)}`,
    expected !== null && expected !== answer && `expected ${brief(expected)}`,
    ...[record.model, record.setting, record.id].map((value) => value !== undefined && brief(value)),
    parts.length > 0 && BASES[basis],
  ]);
}

export function partSummary(analysis: Analysis, part: Part): string {
  const skipped = skippedIn(analysis, part).map(({ name }) => name);
  return joinFacts([stepCounts(analysis, part.counts), skipped.length > 0 && `skips ${listSome(skipped, 3)}`]);
}

/** What the reader should know before trusting the verdict, a sentence each. */
export function notices(record: TraceRecord, analysis: Analysis): string[] {
  const { firstError, suspicion, departure, problemFault, conflictingGold, expected } = analysis;
  const explanation = firstError && analysis.steps[firstError.step]?.explanation;
  return [
    record.error !== undefined && `The request failed: ${brief(record.error, 500)}`,
    firstError && `First error: ${CAUSE_PHRASES[firstError.cause]}. ${explanation ?? ''}`.trim(),
    suspicion && `No step is blamed. The first wrong value read: ${analysis.steps[suspicion.step]!.explanation}`,
    departure &&
      !firstError &&
      `No calculation is proved wrong. The trace seems to leave the worked solution where it gets ${brief(analysis.steps[departure.step]!.value)}.`,
    analysis.parts.some(({ overlong }) => overlong) &&
      `Steps were read in the first ${LONGEST_READ.toLocaleString('en-US')} characters only. The answer is from the whole text.`,
    problemFault && `No graph verdicts. ${problemFault.message}`,
    analysis.graph?.modulusUnknown &&
      'The modulus is unknown, so values that depend on it are unchecked. Run "CoT Lens: Set Modulus…", pass --modulus, or give the record a "modulus" field.',
    conflictingGold !== null &&
      `The file's gold answer is ${brief(conflictingGold)}, but the problem text gives ${brief(expected ?? '')}. The text decides.`,
    analysis.unproved && 'The answer could not be compared with the expected one, so it may say the same another way.',
    analysis.verdictConflict && `The file's own verdict differs: it says ${record.verdict ? 'correct' : 'wrong'}.`,
  ].filter((notice) => typeof notice === 'string');
}

/** Label and value of each measure that applies. */
export function measures({ parts, parameterHit, necessarySteps, shares, graph, paper }: Analysis): [string, string][] {
  if (parts.length === 0) return [];
  const study = joinFacts([
    paper.correct !== null && (paper.correct ? 'correct' : 'wrong'),
    paper.parameterHit !== null && `parameter hit ${percent(paper.parameterHit)}`,
    paper.steps !== null && `${paper.steps} ${paper.steps === 1 ? 'step' : 'steps'}`,
  ]);
  const rows: [string, string | false][] = [
    ['Modulus', graph !== null && graph.modulus !== null && String(graph.modulus)],
    ['Steps needed', necessarySteps !== null && String(necessarySteps)],
    ['Parameter hit', parameterHit !== null && percent(parameterHit)],
    ['Wasted', shares.wasted !== null && `${percent(shares.wasted)} of the text`],
    ['After the answer', shares.afterAnswer !== null && `${percent(shares.afterAnswer)} of the text`],
    [
      'After the right answer',
      shares.afterRight !== null &&
        shares.afterRight !== shares.afterAnswer &&
        `${percent(shares.afterRight)} of the text`,
    ],
    ['Not understood', `${percent(shares.unread)} of the equations`],
    ["Study's measures", study],
  ];
  return rows.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

function outcomeLabel({ outcome, lucky, unproved }: Analysis): string {
  if (lucky) return 'correct by luck';
  if (unproved) return 'taken as wrong';
  return outcome === 'error' ? 'request failed' : outcome.replace('-', ' ');
}

/** Without a graph, no step with a role means that we could not tell, and not that none was needed. */
function stepCounts({ graph }: Analysis, { necessary, repeat, redundant }: Record<Role, number>): string {
  if (!graph && necessary + repeat + redundant === 0) return '';
  return joinFacts([`${necessary} necessary`, repeat > 0 && `${repeat} repeated`, `${redundant} redundant`]);
}
