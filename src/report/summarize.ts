import { skippedIn } from '../document/gaps';
import { answersAgree } from '../trace/agreement';
import type { Analysis, Part } from '../trace/analysis';
import { countedPart } from '../trace/counted-part';
import type { TraceRecord } from '../trace/record';
import { usedEarly } from '../trace/used-early';
import { identityOf, problemKey } from './keys';
import { stripOfPassages, stripOfSteps } from './strip';
import type { Summary } from './summary';

const ANSWER_KEPT = 60;

export function summarize(record: TraceRecord, analysis: Analysis): Summary {
  const { graph, parts, steps, missing, timeline, shares, paper } = analysis;
  const reasoning = parts.find((part) => part.name === 'reasoning');
  const response = parts.find((part) => part.name === 'response');
  const counted = countedPart(analysis);
  const roles = counted && (graph || hasRoles(counted)) ? counted.counts : null;
  const reasoningSteps = reasoning ? steps.filter(({ part }) => part === 'reasoning').length : null;
  const lengths = passageLengths(analysis);
  return {
    id: record.id ?? null,
    model: record.model ?? null,
    setting: record.setting ?? null,
    checkpoint: record.checkpoint ?? null,
    // Some harnesses leave out the problems, which are not all one for that.
    problem: problemKey(record.problem || (record.solution ?? String(record.id)), graph, record.options),
    identity: identityOf(record),
    op: analysis.op,
    basis: analysis.basis,
    attempted: parts.length > 0 || record.response !== undefined || analysis.outcome === 'error',
    outcome: analysis.outcome,
    unproved: analysis.unproved,
    answer: analysis.answer === null ? null : String(analysis.answer).slice(0, ANSWER_KEPT),
    fileReward: record.fileReward ?? null,
    lucky: analysis.lucky,
    cause: analysis.firstError?.cause ?? null,
    errorStep: analysis.firstError?.step ?? null,
    goldConflict: analysis.conflictingGold !== null,
    verdictConflict: analysis.verdictConflict,
    modulus: graph?.modulus ?? null,
    modulusUnknown: graph?.modulusUnknown ?? false,
    necessary: roles && roles.necessary,
    repeat: roles && roles.repeat,
    redundant: roles && roles.redundant,
    reasoningSteps,
    responseSteps: reasoning && !response ? null : steps.length - (reasoningSteps ?? 0),
    necessarySteps: analysis.necessarySteps,
    missing: missing.length,
    missingTotals: missing.filter(({ parameter }) => parameter?.kind === 'total').length,
    missingMentioned: missing.filter(({ mentioned }) => mentioned).length,
    usedEarly: graph && counted ? usedEarly(analysis, counted.name).length : null,
    skippedTotals: reasoning && response ? countSkippedTotals(analysis, response) : null,
    answersAgree: answersAgree(analysis),
    parameterHit: analysis.parameterHit,
    reasoningHit: hitOfPart(reasoning, analysis),
    responseHit: hitOfPart(response, analysis),
    unread: shares.unread,
    wasted: shares.wasted,
    afterAnswer: shares.afterAnswer,
    afterRight: shares.afterRight,
    lost: timeline.lost,
    neverStopped: timeline.neverStopped,
    length: (reasoning?.text.length ?? 0) + (response?.text.length ?? 0),
    reasoningLength: reasoning?.text.length ?? null,
    checkLength: lengths.check,
    detourLength: lengths.detour,
    loopLength: lengths.loop,
    writeUpLength: lengths.writeUp,
    tokens: record.tokens ?? null,
    tokensEstimated: false,
    paperCorrect: paper.correct,
    paperHit: paper.parameterHit,
    paperSteps: paper.steps,
    paperReasoningHit: paper.reasoning?.parameterHit ?? null,
    paperReasoningSteps: paper.reasoning?.steps ?? null,
    strip: roles ? stripOfSteps(steps) : stripOfPassages(analysis),
  };
}

function hasRoles({ counts }: Part): boolean {
  return counts.necessary + counts.repeat + counts.redundant > 0;
}

function passageLengths({ timeline, parts }: Analysis) {
  const lengths = { work: 0, check: 0, detour: 0, loop: 0, writeUp: 0 };
  for (const { kind, part, start, end } of timeline.passages)
    lengths[kind === 'work' && part !== parts[0]?.name ? 'writeUp' : kind] += end - start;
  return lengths;
}

/** Like the study, this leaves out a response that holds only the answer. A total that it names may be our blind spot. */
function countSkippedTotals(analysis: Analysis, response: Part): number | null {
  if (analysis.paper.parameterHit === null || analysis.outcome === 'truncated') return null;
  return skippedIn(analysis, response).filter(({ parameter, mentioned }) => parameter?.kind === 'total' && !mentioned)
    .length;
}

function hitOfPart(part: Part | undefined, { parameterHit, necessarySteps }: Analysis): number | null {
  if (!part || parameterHit === null || !necessarySteps) return null;
  return Math.max(0, 1 - part.missing.length / necessarySteps);
}
