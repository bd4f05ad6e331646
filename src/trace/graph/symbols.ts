import type { Graph, Parameter } from '../../problem/graph';
import type { Value } from '../../problem/value';
import { tokenize } from '../text/lexer';
import type { Token } from '../text/token';
import type { Beliefs } from './beliefs';
import { Speller } from './spelling';

/** What a letter or an identifier stands for at this point of the trace. */
export interface Binding {
  candidates: Parameter[];
  /**
   * `declared` by the trace, `spelled` like one name beyond doubt, `inferred` from how it was used, a `temporary`,
   * or still `open`.
   */
  source: 'declared' | 'spelled' | 'inferred' | 'temporary' | 'open';
  /** A temporary's value. */
  value: Value;
}

export class Symbols {
  private readonly bindings = new Map<number, Binding>();
  private readonly speller: Speller;

  constructor(
    graph: Graph,
    private readonly beliefs: Beliefs,
  ) {
    this.speller = new Speller(graph);
    for (const parameter of graph.parameters) {
      const [token] = parameter.owner || parameter.item.includes(' ') ? [] : tokenize(parameter.item);
      if (token) this.bind(token, [parameter], 'declared');
    }
  }

  has(token: Token): boolean {
    return this.bindings.has(token.spelling);
  }

  /** The symbol's binding. On first sight it is guessed from the spelling. */
  lookUp(token: Token, text: string): Binding {
    const known = this.bindings.get(token.spelling);
    if (known) return known;
    const { candidates, firm } = this.speller.guess(text.slice(token.start, token.end));
    return this.bind(token, candidates, firm ? 'spelled' : 'open');
  }

  bind(token: Token, candidates: Parameter[], source: Binding['source'], value: Value = NaN): Binding {
    const binding = { candidates, source, value };
    this.bindings.set(token.spelling, binding);
    return binding;
  }

  /** The one parameter that a name or a symbol surely stands for. */
  parameterOf(token: Token): Parameter | null {
    if (token.mention) return token.mention.firm ? (token.mention.candidates[0] ?? null) : null;
    const binding = this.bindings.get(token.spelling);
    return binding?.candidates.length === 1 && binding.source !== 'open' ? binding.candidates[0]! : null;
  }

  candidatesOf(token: Token): Parameter[] {
    return (token.mention ?? this.bindings.get(token.spelling))?.candidates ?? [];
  }

  /** The value that the trace holds for a name or a symbol, or NaN. */
  valueOf(token: Token): Value {
    const parameter = this.parameterOf(token);
    if (parameter) return this.beliefs.get(parameter) ?? NaN;
    return token.mention ? NaN : (this.bindings.get(token.spelling)?.value ?? NaN);
  }
}
