import type { Graph, Parameter, Span } from '../../problem/graph';
import { largestConstant } from '../../problem/rule';
import { isKnown, reduce, type Value } from '../../problem/value';
import type { Check, PartName, Reference, Step } from '../analysis';
import type { Chain } from '../text/chain';
import type { Beliefs } from './beliefs';
import { diagnose, explainInherited } from './diagnosis';
import type { Symbols } from './symbols';

/** In characters: how far back a step's working, or ahead its reduction, may lie. */
const REACH = 300;
const MOST_WORKING = 24;
const MOST_VALUES = 64;

/** Turns claims into steps, giving each its role and check as it arrives. */
export class Ledger {
  readonly graph: Graph;
  readonly steps: Step[] = [];
  readonly references: Reference[] = [];
  private part: PartName = 'response';
  /** By parameter, the first step of this part to give it each of its latest values. */
  private given!: (Step[] | undefined)[];
  /** The chains since the last step. */
  private working: Chain[] = [];
  /** Wrong steps whose working, or one of whose inputs, we did not see. */
  private readonly doubtful = new Set<Step>();
  private readonly largestConstant: Value;

  constructor(
    private readonly beliefs: Beliefs,
    private readonly symbols: Symbols,
  ) {
    this.graph = beliefs.graph;
    this.largestConstant = this.graph.modulusUnknown ? largestConstant(this.graph.parameters) : Infinity;
  }

  startPart(part: PartName): void {
    this.part = part;
    this.given = new Array<undefined>(this.graph.parameters.length).fill(undefined);
    this.working = [];
  }

  refer({ start, end }: Span, parameter: Parameter): void {
    this.references.push({ part: this.part, start, end, parameter });
  }

  addWorking(chain: Chain): void {
    if (chain.sides.length === 1 && chain.sides[0]!.operators === 0) return;
    if (this.working.push(chain) > MOST_WORKING) this.working.shift();
  }

  record(parameter: Parameter, value: Value, { start, end }: Span, workingStart = start): void {
    const last = this.lastStep();
    if (last?.parameter === parameter && this.finishReduction(value, end)) return;
    const floor = last?.end ?? 0;
    if (end <= floor) return;
    if (workingStart >= floor && start - workingStart < REACH) start = Math.min(start, workingStart);
    start = Math.max(start, floor);

    const earlier = this.firstToGive(parameter, value);
    const role = !parameter.needed ? 'redundant' : earlier ? 'repeat' : 'necessary';
    const check = this.check(parameter, value, earlier);
    const step: Step = { part: this.part, start, end, parameter, value, role, check, cause: null, explanation: null };
    if (check === 'wrong') {
      const working = this.working.filter((chain) => chain.end > start);
      Object.assign(step, diagnose(parameter, value, working, this.beliefs, this.symbols));
      const slipped = step.cause === 'arithmetic' || step.cause === 'reduction';
      const blind = parameter.inputs.some((input) => this.beliefs.get(input) === undefined);
      if (step.cause === 'unsupported' || (blind && !slipped)) this.doubtful.add(step);
    } else if (check === 'inherited') step.explanation = explainInherited(parameter, this.beliefs);

    if (!earlier && (this.given[parameter.index] ??= []).push(step) > MOST_VALUES) this.given[parameter.index]!.shift();
    this.steps.push(step);
    this.beliefs.set(parameter, value);
    this.working = [];
  }

  /** Whether this part has yet to give the parameter this value. */
  isNews(parameter: Parameter, value: Value): boolean {
    return !this.firstToGive(parameter, value);
  }

  /** Records a claim that may lie before the latest steps. One that overlaps a step is left out. */
  insert(parameter: Parameter, value: Value, span: Span): void {
    const at = this.steps.findLastIndex((step) => step.part !== this.part || step.start < span.end) + 1;
    const before = this.steps[at - 1];
    if (before?.part === this.part && before.end > span.start) return;
    const later = this.steps.splice(at);
    this.working = [];
    this.record(parameter, value, span);
    for (const step of later) this.steps.push(step);
  }

  /** Where the last step left its value unreduced and this is the residue, the step runs on to here. */
  finishReduction(value: Value, end: number): boolean {
    const last = this.lastStep();
    if (!last || last.value === value || reduce(last.value, this.graph.modulus) !== value) return false;
    if (end - last.end > REACH) return false;
    last.value = value;
    last.end = end;
    this.beliefs.set(last.parameter!, value);
    this.working = [];
    return true;
  }

  /** Replaces the last step, whose unreduced value the trace now reduces wrongly. */
  misreduce(value: Value, end: number): void {
    const step = this.steps.pop()!;
    const { parameter, start } = step;
    const given = this.given[parameter!.index];
    if (given?.at(-1) === step) given.pop();
    this.record(parameter!, value, { start, end });
  }

  /**
   * Looks again at wrong steps once the whole trace is read. Prose can hide where a value went wrong, and a tidy
   * summary then shows that the step only passed a mistake on, or what its own mistake was.
   */
  reconsider(): void {
    const { beliefs } = this;
    const clearer = new Map<Parameter, Step>();
    for (const step of this.steps.toReversed()) {
      if (step.check !== 'wrong') continue;
      const parameter = step.parameter!;
      const later = clearer.get(parameter);
      if (!this.doubtful.has(step)) clearer.set(parameter, step);
      else if (later && beliefs.same(later.value, step.value))
        Object.assign(step, { cause: later.cause, explanation: later.explanation });
      else if (beliefs.same(step.value, beliefs.implied(parameter))) {
        Object.assign(step, { check: 'inherited', cause: null, explanation: explainInherited(parameter, beliefs) });
      }
    }
  }

  lastStep(): Step | undefined {
    const last = this.steps.at(-1);
    return last?.part === this.part ? last : undefined;
  }

  private firstToGive({ index }: Parameter, value: Value): Step | undefined {
    return this.given[index]?.find((step) => this.beliefs.same(step.value, value));
  }

  private check(parameter: Parameter, value: Value, earlier: Step | undefined): Check {
    const { beliefs } = this;
    if (beliefs.isTrue(parameter, value)) return 'right';
    if (parameter.value === null || !isKnown(value)) return 'unchecked';
    // Under an unknown modulus, a value outside the constants' range may just be unreduced.
    if (this.graph.modulusUnknown && (value < 0 || value > this.largestConstant)) return 'unchecked';
    return earlier?.check === 'wrong' || beliefs.same(value, beliefs.implied(parameter)) ? 'inherited' : 'wrong';
  }
}
