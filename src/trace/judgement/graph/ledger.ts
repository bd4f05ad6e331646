import type { Graph, Parameter } from '../../../problem/graph';
import { reduce, type Value } from '../../../problem/value';
import { Beliefs } from '../../attribution/beliefs';
import type { Entry } from './entries';

/** What the trace has written so far. */
class Past extends Beliefs {
  readonly values = new Array<Value | undefined>(this.graph.parameters.length).fill(undefined);

  held({ index }: Parameter): Value | undefined {
    return this.values[index];
  }
}

/** What the trace holds at each step. An input that it uses first and states later has that later value. */
export class Ledger extends Beliefs {
  readonly past: Past;
  /** By parameter, its first and last entry. */
  private readonly first: (Entry | undefined)[];
  private readonly last: (Entry | undefined)[];
  private readonly given = new Set<Value>();

  constructor(graph: Graph, entries: Entry[]) {
    super(graph);
    this.past = new Past(graph);
    this.first = new Array<Entry | undefined>(graph.parameters.length).fill(undefined);
    this.last = this.first.slice();
    for (const entry of entries) {
      this.first[entry.parameter.index] ??= entry;
      this.last[entry.parameter.index] = entry;
    }
  }

  held({ index }: Parameter): Value | undefined {
    return this.past.values[index] ?? this.first[index]?.value;
  }

  record({ index }: Parameter, value: Value): void {
    this.past.values[index] = value;
    this.given.add(reduce(value, this.graph.modulus));
  }

  /** Whether any step so far gave this value. */
  hasGiven(value: Value): boolean {
    return this.given.has(reduce(value, this.graph.modulus));
  }

  /** Whether the trace comes back to this value, as it does when it announces a result and then derives it. */
  isGivenAgain(entry: Entry): boolean {
    const last = this.last[entry.parameter.index]!;
    return last !== entry && this.same(last.value, entry.value);
  }

  isTrue({ residue }: Parameter, value: Value): boolean {
    return this.same(value, residue);
  }
}
