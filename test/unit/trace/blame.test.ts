import assert from 'node:assert/strict';
import { Random } from '../../../src/problem/generator/random';
import type { Parameter } from '../../../src/problem/graph';
import { analyze } from '../../../src/trace/analyze';
import {
  blameCases,
  graphOf,
  isFaultless,
  type LabelledTrace,
  labelledTraces,
  scoreTraces,
} from '../../support/labelled-traces';

type Change = (trace: LabelledTrace, random: Random) => LabelledTrace[];

const isDirect = ({ kind, inputs }: Parameter) => kind === 'total' && inputs.every((input) => input.kind === 'stated');

const blaming = (trace: LabelledTrace, changed: Partial<LabelledTrace>, firstError: string[]) => ({
  ...trace,
  ...changed,
  labels: { ...trace.labels, firstError },
});

/** Each makes a faultless trace wrong in one known place, so it needs no new labels. */
const CHANGES: Record<string, Change> = {
  'a rule of the problem is changed': (trace, random) => [...blameCases(trace, random.integer(1, 8))],

  'a child is added to a total': (trace, random) => {
    const { needed, parameters } = graphOf(trace)!;
    const isStep = (name: string) => trace.labels.steps.some(([step]) => step === name);
    const totals = needed.filter((total) => isDirect(total) && isStep(total.name));
    return totals.flatMap(({ owner, item: category, name, value, inputs }) => {
      const kinds = parameters
        .filter((total) => total.item === category && isDirect(total))
        .flatMap((total) => total.inputs.map(({ item }) => item));
      const item = kinds.find((kind) => !inputs.some((input) => input.item === kind));
      const problem = trace.problem.replace(
        'The number of each',
        `$& ${owner}'s ${item} is ${random.integer(1, 9)}. $&`,
      );
      const after = item && graphOf({ ...trace, problem })?.needed.find((parameter) => parameter.name === name);
      const owners = needed
        .filter((total) => total.kind === 'total' && total.owner === owner)
        .map((total) => total.name);
      return after && after.value !== value ? [blaming(trace, { problem }, owners)] : [];
    });
  },

  'a value in the trace is changed': (trace, random) => {
    const { steps, parts, graph } = analyze(trace);
    return steps.flatMap(({ parameter, part, start, end, value }) => {
      const isOnlyStep = steps.filter((step) => step.parameter === parameter).length === 1;
      const { offset } = parts.find(({ name }) => name === part)!;
      const at = offset + end - String(value).length;
      const endsInValue =
        trace.response.startsWith(String(value), at) && /[^\d-−]/.test(trace.response[at - 1]!) && end - start > 2;
      if (!parameter!.needed || parameter === graph!.asked || !isOnlyStep || !endsInValue) return [];
      const response = `${trace.response.slice(0, at)}${Number(value) + random.integer(1, 8)}${trace.response.slice(offset + end)}`;
      return [blaming(trace, { response }, [parameter!.name])];
    });
  },
};

/**
 * The least share of cases in which the right step is blamed, and in which no other is. The last two changes often
 * touch a value that the text barely names, and there the reader abstains.
 */
const FLOORS: Record<string, [number, number]> = {
  'a rule of the problem is changed': [0.92, 0.985],
  'a child is added to a total': [0.72, 0.95],
  'a value in the trace is changed': [0.68, 0.985],
};

describe('blame in a faultless trace', () => {
  const faultless = labelledTraces('tuning').filter((trace) => isFaultless(trace, graphOf(trace)!));

  for (const [name, change] of Object.entries(CHANGES)) {
    it(`falls on the right step, or on none, once ${name}`, () => {
      const random = new Random('blame', name);
      const cases = faultless.flatMap((trace) => change(trace, random));
      const { firstError, noFalseBlame } = scoreTraces(cases);
      console.log(
        `      ${cases.length} cases: first error ${firstError.toFixed(3)}, no other step ${noFalseBlame.toFixed(3)}`,
      );
      assert.ok(cases.length >= 50 && firstError >= FLOORS[name]![0] && noFalseBlame >= FLOORS[name]![1]);
    });
  }
});
