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
  private borrowed: [Token, Binding][] = [];
  /** How many guesses from a symbol's initials its formula or value has borne out. */
  confirmedGuesses = 0;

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

  /** The symbol's binding. On first sight it is guessed from the spelling. */
  lookUp(token: Token, text: string): Binding {
    const known = this.bindings.get(token.spelling);
    if (known) return known;
    if (token.end - token.start === 1) return this.bind(token, [], 'open');
    const { candidates, firm } = this.speller.guess(text.slice(token.start, token.end));
    return this.bind(token, candidates, firm ? 'spelled' : 'open');
  }

  bind(token: Token, candidates: Parameter[], source: Binding['source'], value: Value = NaN): Binding {
    const binding = { candidates, source, value };
    this.bindings.set(token.spelling, binding);
    return binding;
  }

  /** Makes the symbol a temporary for one definition, which may borrow a letter that is in use. */
  borrow(token: Token, value: Value): void {
    const binding = this.bindings.get(token.spelling);
    if (binding?.source === 'declared') this.borrowed.push([token, binding]);
    this.bind(token, [], 'temporary', value);
  }

  returnBorrowed(): void {
    if (this.borrowed.length === 0) return;
    for (const [token, binding] of this.borrowed.splice(0))
      if (this.isTemporary(token)) this.bindings.set(token.spelling, binding);
  }

  /** A temporary, or a clear name for something that the problem does not have. */
  isOutsideProblem(token: Token): boolean {
    const named = token.mention ? token.mention.firm : this.bindings.get(token.spelling)?.source === 'declared';
    return this.isTemporary(token) || (named && this.candidatesOf(token).length === 0);
  }

  private isTemporary(token: Token): boolean {
    return this.bindings.get(token.spelling)?.source === 'temporary';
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
  valueOf(token: Token, text: string): Value {
    if (token.kind === 'symbol') this.lookUp(token, text);
    const parameter = this.parameterOf(token);
    if (parameter) return this.beliefs.get(parameter) ?? NaN;
    return token.mention ? NaN : (this.bindings.get(token.spelling)?.value ?? NaN);
  }
}
