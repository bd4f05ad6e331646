import type { Graph, Parameter } from '../../problem/graph';
import type { Value } from '../../problem/value';
import type { Claim } from '../claims/claim';
import { mix } from '../text/characters';
import { Beliefs } from './beliefs';
import type { Precedent } from './evidence';
import type { Feature } from './features';

/** What a reading makes of one claim, with the evidence from names and from the reading itself. */
export interface Choice {
  claim: Claim;
  parameter: Parameter | null;
  named: Feature[];
  evidence: Feature[];
  /** The reading that it carries on, and the score and key that it leads to. */
  from: Reading;
  score: number;
  key: number;
}

/** What all readings share. A key is a parameter's index for its value, or a symbol's key for its parameter's index. */
class Common {
  readonly settled: (Value | undefined)[];
  /** The keys that some reading has changed since, and for each key its place among them. */
  readonly open: number[] = [];
  readonly slots: number[];
  private readonly symbolKeys = new Map<number, number>();

  constructor({ parameters }: Graph) {
    this.settled = new Array<Value | undefined>(parameters.length).fill(undefined);
    this.slots = new Array<number>(parameters.length).fill(-1);
  }

  keyOf(symbol: number): number {
    let key = this.symbolKeys.get(symbol);
    if (key === undefined) {
      this.symbolKeys.set(symbol, (key = this.slots.push(-1) - 1));
      this.settled.push(undefined);
    }
    return key;
  }
}

/** One way to read the claims so far. */
export class Reading extends Beliefs implements Precedent {
  score = 0;
  /** Equal for readings that hold the same values, of which only the best needs keeping. */
  key = 0;
  last: Parameter | null = null;
  private choice: Choice | null = null;

  constructor(
    graph: Graph,
    private readonly common = new Common(graph),
    private values: (Value | undefined)[] = [],
  ) {
    super(graph);
  }

  held({ index }: Parameter): Value | undefined {
    return this.get(index);
  }

  meaningOf(symbol: number): Parameter | null | undefined {
    const index = this.get(this.common.keyOf(symbol));
    return index === undefined ? undefined : index === -1 ? null : this.graph.parameters[Number(index)];
  }

  everHeld(parameter: Parameter, value: Value): boolean {
    for (let choice = this.choice; choice; choice = choice.from.choice)
      if (choice.parameter === parameter && this.same(choice.claim.value, value)) return true;
    return this.same(this.common.settled[parameter.index], value);
  }

  /** The key that it would have after giving the claim to that parameter. */
  keyAfter(claim: Claim, parameter: Parameter | null): number {
    const symbol = this.symbolSetBy(claim, parameter);
    return (
      this.key ^
      (parameter ? this.changeOfKey(parameter.index, claim.value) : 0) ^
      (symbol < 0 ? 0 : this.changeOfKey(symbol, parameter?.index ?? -1))
    );
  }

  after(choice: Choice): Reading {
    const { claim, parameter } = choice;
    const symbol = this.symbolSetBy(claim, parameter);
    const next = new Reading(this.graph, this.common, parameter || symbol >= 0 ? this.values.slice() : this.values);
    next.score = choice.score;
    next.key = choice.key;
    next.last = parameter ?? this.last;
    next.choice = choice;
    if (parameter) next.set(parameter.index, claim.value);
    if (symbol >= 0) next.set(symbol, parameter?.index ?? -1);
    return next;
  }

  /** Those since the last settling. */
  choices(): Choice[] {
    const choices: Choice[] = [];
    for (let choice = this.choice; choice; choice = choice.from.choice) choices.push(choice);
    return choices.reverse();
  }

  /** Makes what it holds common to all readings from here on. */
  settle(): void {
    const { open, slots, settled } = this.common;
    for (let key; (key = open.pop()) !== undefined;) {
      settled[key] = this.get(key);
      slots[key] = -1;
    }
    this.values = [];
    this.choice = null;
  }

  /** A value that is no parameter's does not undo what its symbol stood for. */
  private symbolSetBy({ head }: Claim, parameter: Parameter | null): number {
    const symbol = head?.naming.symbol ?? -1;
    return symbol >= 0 && (parameter || !this.meaningOf(symbol)) ? this.common.keyOf(symbol) : -1;
  }

  private get(key: number): Value | undefined {
    const slot = this.common.slots[key]!;
    return (slot >= 0 && slot < this.values.length ? this.values[slot] : undefined) ?? this.common.settled[key];
  }

  private set(key: number, value: Value): void {
    const { open, slots } = this.common;
    if (slots[key]! < 0) slots[key] = open.push(key) - 1;
    while (this.values.length < slots[key]!) this.values.push(undefined);
    this.values[slots[key]!] = value;
  }

  private changeOfKey(key: number, value: Value): number {
    const old = this.get(key);
    return old === value ? 0 : hashOf(key, value) ^ (old === undefined ? 0 : hashOf(key, old));
  }
}

function hashOf(key: number, value: Value): number {
  const bits = Number(value) | 0;
  return mix(mix(key + 1, 0) >> 3, bits) ^ mix(key, 7 + bits * 31);
}
