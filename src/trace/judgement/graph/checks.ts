import type { Graph, Parameter } from '../../../problem/graph';
import { mapPacked, NONE } from '../../../problem/lists';
import { largestConstant } from '../../../problem/rule';
import { isKnown, reduce } from '../../../problem/value';
import type { Analysis, Check, Step } from '../../analysis';
import { alignWorking } from '../../attribution/working';
import type { Claim } from '../../claims/claim';
import type { Vocabulary } from '../../claims/vocabulary';
import { diagnose, explainInherited, explainSuspicion, slipIn } from './diagnosis';
import type { Entry } from './entries';
import { followsFromInputs } from './inheritance';
import { Ledger } from './ledger';
import type { Named } from './uses';
import { type Judged, laidOut } from './spans';
import { suspectsOf } from './suspects';

export interface Judgement extends Pick<Analysis, 'steps' | 'firstError' | 'suspicion'> {
  /** The parameters with no step whose value some working uses. */
  borrowed: Set<Parameter>;
}

/** Gives each entry its role and check, and finds the first error. `unread` are the claims that became no entry. */
export function judgeEntries(
  entries: Entry[],
  unread: Claim[],
  named: Named[],
  graph: Graph,
  vocabulary: Vocabulary,
): Judgement {
  const ledger = new Ledger(graph, entries);
  const largest = graph.modulusUnknown ? largestConstant(graph.parameters) : Infinity;
  /** By parameter and value, the first step to give it in the latest part that has. */
  const given = new Map<string | number, Step>();
  const borrowed = new Set<Parameter>();

  function checkOf(entry: Entry, earlier: Step | undefined, isNew: boolean): Check {
    const { parameter, value, claim } = entry;
    if (ledger.isTrue(parameter, value)) return 'right';
    if (parameter.value === null || !isKnown(value)) return 'unchecked';
    // Under an unknown modulus, a value outside the constants' range may just be unreduced.
    if (graph.modulusUnknown && (value < 0 || value > largest)) return 'unchecked';
    const isRestated = earlier && (!isNew || !claim?.working.length);
    return isRestated || followsFromInputs(entry, ledger, vocabulary) ? 'inherited' : 'wrong';
  }

  function explain(step: Step, entry: Entry, earlier: Step | undefined): void {
    const { parameter, claim } = entry;
    const isBlind = parameter.inputs.some((input) => ledger.held(input) === undefined);
    const alignment =
      claim && (isBlind || step.check === 'wrong') ? alignWorking(claim, parameter, ledger, vocabulary) : null;
    for (const input of alignment?.borrowed ?? NONE) borrowed.add(input);
    if (step.check === 'inherited') step.explanation = explainInherited(entry, ledger);
    if (step.check !== 'wrong') return;

    const slip = claim && slipIn(claim, ledger);
    const suspects = slip || !isBlind ? [] : suspectsOf(entry, alignment, ledger, unread, named);
    if (suspects.length > 0) {
      Object.assign(step, { check: 'inherited', suspects, explanation: explainSuspicion(entry, suspects, ledger) });
      if (alignment) for (const suspect of suspects) borrowed.add(suspect);
      return;
    }
    const diagnosis = diagnose(entry, slip, alignment, ledger);
    Object.assign(step, diagnosis);
    // Prose can hide how a value went wrong, which a tidy summary then shows.
    if (earlier?.cause === 'unsupported') Object.assign(earlier, diagnosis);
  }

  const judged = mapPacked(entries, (entry): Judged => {
    const { part, start, end, parameter, value } = entry;
    const residue = reduce(value, graph.modulus);
    const key = graph.modulus ? parameter.index * graph.modulus + Number(residue) : `${parameter.index} ${residue}`;
    const earlier = given.get(key);
    const isNew = earlier?.part !== part;
    const role = !parameter.needed ? 'redundant' : isNew ? 'necessary' : 'repeat';
    const check = checkOf(entry, earlier, isNew);
    const clear = entry.claim?.clear ?? false;
    const step: Step = { part, start, end, parameter, clear, value, role, check, cause: null, explanation: null };
    explain(step, entry, earlier);
    if (isNew) given.set(key, step);
    ledger.record(parameter, value);
    return { entry, step, isNew };
  });

  const steps = mapPacked(laidOut(judged), ({ step }) => step);
  const endsWrong = (parameter: Parameter) => parameter.needed && !ledger.isTrue(parameter, ledger.held(parameter)!);
  const at = steps.findIndex((step) => (step.check === 'wrong' || step.suspects) && endsWrong(step.parameter!));
  const first = at < 0 ? undefined : steps[at];
  return {
    steps,
    firstError: first?.cause ? { step: at, cause: first.cause } : null,
    suspicion: first?.suspects ? { step: at } : null,
    borrowed,
  };
}
