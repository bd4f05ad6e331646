import type { Blame } from '../culprit';
import type { Estimate, Figures, MeanName } from '../figures';
import type { Trait } from '../filter';
import type { Unit } from '../format';
import type { SampleFigures } from '../samples';
import type { Report, SeriesFigures } from '../tally';
import { budgetChart } from './budget';
import { rangeOf, tokensTitle, type ChartDescription, type Layer } from './chart';

export type Measures = 'ours' | 'thinking' | 'paper';

type Read = (figures: Figures) => Estimate | null;

interface Trend {
  id: string;
  title: string;
  note: string;
  /** The title of the y axis, where the chart's is too long or says too little. */
  quantity?: string;
  unit: Unit;
  /** Fixes the top of the y axis. */
  ceiling?: number;
  read: Read;
  /** A second, hollow line for a series that has reasoning. `read` is then of the response alone. */
  reasoning?: Read;
  guide?: { label: string; mean: MeanName };
  countsTokens?: true;
  /** The note then says how many samples a problem has. */
  ofSamples?: true;
  /** A point then lists only the traces that have this trait. */
  trait?: Trait;
  blame?: Blame;
}

const mean =
  (name: MeanName): Read =>
  (figures) =>
    figures.mean(name);

/** A chart for runs that have several samples a problem. `read` gives a mean over the problems with at least k. */
function ofSamples(
  id: string,
  title: string,
  note: string,
  read: (samples: SampleFigures) => [value: number, k: number],
): Trend {
  const estimate: Read = ({ samples }) => {
    if (!samples) return null;
    const [value, k] = read(samples);
    return { value, n: samples.problems[k]! };
  };
  return { id, title, note, quantity: 'Share of problems', unit: 'share', ceiling: 1, ofSamples: true, read: estimate };
}

const ACCURACY = {
  id: 'accuracy',
  title: 'Accuracy',
  unit: 'share',
  ceiling: 1,
  guide: { label: 'Chance', mean: 'chance' },
} as const;
const HIT = {
  id: 'parameter-hit',
  title: 'Parameter hit',
  unit: 'share',
  ceiling: 1,
  blame: { trait: 'missing' },
} as const;
const STEPS = {
  id: 'steps',
  title: 'Reasoning steps',
  quantity: 'Mean steps',
  unit: 'count',
  guide: { label: 'Necessary steps', mean: 'necessarySteps' },
} as const;
const TOKENS: Trend = {
  id: 'tokens',
  title: 'Tokens',
  quantity: 'Mean tokens',
  note: 'Mean completion tokens, reasoning included.',
  unit: 'count',
  countsTokens: true,
  read: mean('tokens'),
};
const AFTER_ANSWER: Trend = {
  id: 'after-answer',
  title: 'Text after the answer',
  quantity: 'Share of the text',
  note: 'Text after the final answer was first reached.',
  unit: 'share',
  read: mean('afterAnswer'),
};

const TRENDS: Record<Measures, Trend[]> = {
  ours: [
    { ...ACCURACY, note: 'Correct answers, with 95% Wilson intervals.', read: (figures) => figures.accuracy },
    {
      id: 'reward',
      title: 'Reward',
      quantity: 'Mean reward',
      note: 'The mean of the rewards in the file.',
      unit: 'reward',
      read: mean('fileReward'),
    },
    ofSamples('pass-at-k', 'pass@k', 'Problems with at least one right answer.', ({ passAtK, samples }) => [
      passAtK[samples]!,
      samples,
    ]),
    ofSamples('majority', 'Majority vote', 'Problems whose commonest answer is right.', ({ majority }) => [
      majority,
      1,
    ]),
    ofSamples('all-right', 'All samples right', 'Problems that every sample gets right.', ({ allRight }) => [
      allRight,
      2,
    ]),
    ofSamples('all-wrong', 'All samples wrong', 'Problems that no sample gets right.', ({ allWrong }) => [allWrong, 2]),
    { ...HIT, note: 'Needed parameters that get a value.', read: mean('responseHit'), reasoning: mean('reasoningHit') },
    { ...STEPS, note: 'Mean steps in a trace.', read: mean('responseSteps'), reasoning: mean('reasoningSteps') },
    TOKENS,
    {
      ...ACCURACY,
      id: 'accuracy-without-lucky',
      title: 'Accuracy without lucky answers',
      quantity: 'Accuracy',
      note: 'Correct answers with no error on the way.',
      read: (figures) => (figures.hasGraphs ? figures.accuracyWithoutLucky : null),
    },
    {
      id: 'wasted',
      title: 'Wasted text',
      quantity: 'Share of the text',
      note: 'Text in redundant and repeated steps, in loops, and in reasoning after the answer.',
      unit: 'share',
      read: mean('wasted'),
    },
    AFTER_ANSWER,
    {
      id: 'unread',
      title: 'Unread equations',
      quantity: 'Share of equations',
      note: 'Equations that CoT Lens could not read.',
      unit: 'share',
      blame: { trait: 'unread' },
      read: mean('unread'),
    },
  ],
  thinking: [
    {
      id: 'reasoning-tokens',
      title: 'Reasoning tokens',
      quantity: 'Mean tokens',
      note: 'Mean tokens of thinking, by its share of the text.',
      unit: 'count',
      countsTokens: true,
      read: mean('reasoningTokens'),
    },
    {
      id: 'first-correct-tokens',
      title: 'First correct tokens',
      quantity: 'Mean tokens',
      note: 'Thinking up to the first right answer, where it has one.',
      unit: 'count',
      countsTokens: true,
      read: mean('firstCorrectTokens'),
    },
    {
      id: 'reflection-tokens',
      title: 'Reflection tokens',
      quantity: 'Mean tokens',
      note: 'Thinking after the first right answer, where it has one.',
      unit: 'count',
      countsTokens: true,
      read: mean('reflectionTokens'),
    },
    {
      id: 'token-efficiency',
      title: 'Token efficiency',
      note: 'First correct tokens over reasoning tokens.',
      unit: 'share',
      ceiling: 1,
      read: mean('tokenEfficiency'),
    },
    AFTER_ANSWER,
    {
      id: 'lost',
      title: 'Lost',
      quantity: 'Share of traces',
      note: 'Traces that had the right answer and ended without it.',
      unit: 'share',
      trait: 'lost',
      read: mean('lost'),
    },
    {
      id: 'never-stopped',
      title: 'Never stopped',
      quantity: 'Share of traces',
      note: 'Traces that had the right answer and were cut off.',
      unit: 'share',
      trait: 'neverStopped',
      read: mean('neverStopped'),
    },
    {
      id: 'loop',
      title: 'Loop',
      quantity: 'Share of traces',
      note: 'Traces that repeat themselves almost word for word.',
      unit: 'share',
      trait: 'loop',
      read: mean('loop'),
    },
  ],
  paper: [
    {
      ...ACCURACY,
      id: 'study-accuracy',
      note: 'The last number is the answer. 95% Wilson intervals.',
      blame: { byStudy: true },
      read: (figures) => figures.paperAccuracy,
    },
    {
      ...HIT,
      id: 'study-parameter-hit',
      note: 'Needed parameters whose two items share a sentence.',
      read: mean('paperHit'),
      reasoning: mean('paperReasoningHit'),
    },
    {
      ...STEPS,
      id: 'study-steps',
      note: 'Uses of “define”; in reasoning, conclusions.',
      read: mean('paperSteps'),
      reasoning: mean('paperReasoningSteps'),
    },
    TOKENS,
    {
      id: 'answers-agree',
      title: 'Response agrees with reasoning',
      quantity: 'Share of traces',
      note: 'Responses that give the answer that their reasoning reached last.',
      unit: 'share',
      ceiling: 1,
      blame: { trait: 'answersDiffer' },
      read: mean('answersAgree'),
    },
    {
      id: 'response-share',
      title: 'Response’s share of the tokens',
      quantity: 'Share of tokens',
      note: 'Of traces with both parts, by its share of the text.',
      unit: 'share',
      read: mean('responseShare'),
    },
    {
      id: 'skipped-totals',
      title: 'Totals that the response skips',
      quantity: 'Mean totals',
      note: 'Mean needed totals that only the reasoning works out.',
      unit: 'count',
      trait: 'skippedTotals',
      read: mean('skippedTotals'),
    },
    {
      id: 'used-early',
      title: 'Used before defined',
      quantity: 'Mean parameters',
      note: 'Mean parameters that a step names before they get a value.',
      unit: 'count',
      trait: 'usedEarly',
      read: mean('usedEarly'),
    },
  ],
};

/** Line charts of the series that are not `hidden`. A chart with nothing to show is left out. */
export function trendCharts(report: Report, measures: Measures, hidden: readonly string[] = []): ChartDescription[] {
  const { groups } = report;
  const shown = report.series.filter(({ series }) => !hidden.includes(series.key));
  const colours = new Map(report.series.map((one, colour) => [one, colour]));

  const linesOf = (one: SeriesFigures, trend: Trend): Layer[] => {
    const line = (variant: string | undefined, style: Layer['style'], read?: Read): Layer => ({
      label: one.series.label,
      variant,
      colour: colours.get(one) ?? 0,
      style,
      points: groups.map((group) => {
        const figures = one.groups.get(group);
        return figures && read ? read(figures) : null;
      }),
      filter: { series: one.series.key, trait: trend.trait },
    });
    const reasoning = line('reasoning', 'hollow', trend.reasoning);
    return [line(hasPoints(reasoning) ? 'response' : undefined, 'solid', trend.read), reasoning].filter(hasPoints);
  };

  const charts = TRENDS[measures].flatMap((trend): ChartDescription | [] => {
    const layers = shown.flatMap((one) => linesOf(one, trend));
    if (layers.length === 0) return [];
    if (trend.guide) {
      const { label, mean: name } = trend.guide;
      const points = groups.map((group) => pool(shown.map((one) => one.groups.get(group)?.mean(name) ?? null)));
      if (points.some(Boolean)) layers.push({ label, colour: 'neutral', style: 'guide', points });
    }
    const title = trend.countsTokens ? tokensTitle(trend.title, shown) : trend.title;
    const hollow = layers.some(({ style }) => style === 'hollow') && 'Hollow: reasoning.';
    const note = [trend.note, hollow, trend.ofSamples && describeSamples(shown)].filter(Boolean).join(' ');
    const { id, unit, ceiling, blame } = trend;
    return {
      id,
      title,
      note,
      kind: 'series',
      quantity: trend.quantity ?? trend.title,
      unit,
      ceiling,
      blame,
      groups,
      layers,
    };
  });
  const budget = measures === 'thinking' && budgetChart(report, hidden);
  return budget ? [budget, ...charts] : charts;
}

function describeSamples(shown: SeriesFigures[]): string {
  const counts = shown.flatMap(({ groups }) => [...groups.values()].flatMap(({ samples }) => samples?.samples ?? []));
  return `k\u00a0=\u00a0${rangeOf(counts)} samples each.`;
}

function hasPoints({ points }: Layer): boolean {
  return points.some(Boolean);
}

function pool(estimates: (Estimate | null)[]): Estimate | null {
  const present = estimates.filter((estimate) => estimate !== null);
  const n = present.reduce((sum, estimate) => sum + estimate.n, 0);
  return n === 0 ? null : { value: present.reduce((sum, { value, n }) => sum + value * n, 0) / n, n };
}
