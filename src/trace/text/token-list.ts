import { hashWord } from './characters';
import { KEYWORDS } from './keywords';
import { EDGE, isOperator, newToken, tokenAt, type Kind, type Token } from './token';

const THAN = hashWord('than');
const MOD = hashWord('mod');

const COPULAS = ['is', 'be', 'equals', 'denote', 'denotes', 'represent', 'represents'].map((word) => hashWord(word));
const LETTER_WORDS = new Set(['a', 'A', 'I']);
const FOLLOWS_SYMBOL = new Set<Kind>([
  'is',
  'and',
  'as',
  'so',
  'plus',
  'minus',
  'times',
  'divide',
  'mod',
  'in',
  'symbol',
]);

/** Collects tokens, and folds set phrases such as "is equal to" or "(mod 10)" into one as they arrive. */
export class TokenList {
  readonly tokens: Token[] = [];
  last: Token = EDGE;
  /** Where the last dropped word ended, so that the "of" in "number of" goes with it. */
  private fillerEnd = -2;
  /** What the last word becomes if "of" follows. */
  private prefix: Kind | null = null;

  constructor(private readonly text: string) {}

  sign(kind: Kind, start: number, end: number): void {
    const { last } = this;
    if (kind === 'newline' && (last.kind === 'newline' || last.kind === 'equals' || (isOperator(last) && !last.stem)))
      return;
    if (kind === 'equals' || kind === 'about') {
      // A line that opens with "=" goes on with the line before it.
      if (last.kind === 'newline' && last !== EDGE) this.drop();
      if (this.last.kind === 'colon' || this.last.kind === 'equals') this.drop();
    } else if (kind === 'close' && last.kind === 'mod' && this.beforeLast().kind === 'open') {
      this.drop();
      this.last.kind = 'mod';
      this.last.value = last.value;
      this.last.end = end;
      return;
    } else if (kind === 'arrow' && (last.kind === 'arrow' || last.kind === 'semicolon')) this.drop();
    else if (kind === 'possessive' && last.kind === 'it') kind = 'is';
    this.push(newToken(kind, start, end));
  }

  number(token: Token): void {
    const { last } = this;
    if (last.kind === 'mod' && Number.isNaN(last.value)) {
      last.value = token.value;
      last.end = token.end;
      return;
    }
    // "Step 3" and "Equation (6)" count nothing.
    if (last.kind === 'label' || (last.kind === 'open' && this.beforeLast().kind === 'label')) token.kind = 'word';
    this.dropArticle(token.kind, token.start);
    this.push(token);
  }

  word(token: Token): void {
    const { hash } = token;
    const keyword = token.kind === 'word' || hash === MOD ? KEYWORDS.get(hash) : undefined;
    const kind = keyword?.kind ?? token.kind;
    if (this.last.kind === 'symbol')
      this.dropArticle(kind === 'is' && !COPULAS.includes(hash) ? 'word' : kind, token.start);
    const { last } = this;
    if (kind === 'filler') {
      this.fillerEnd = token.end;
      return;
    }
    if (keyword) {
      // In "the modulus is 10" the verb joins; in "12 mod 10 is 2" it does not.
      const joined = (kind === 'of' && this.prefix) || (Number.isNaN(last.value) && keyword.joins?.get(last.kind));
      const compared =
        hash === THAN && last.kind === 'more' && (/^[lf]/i.test(this.text[last.start]!) ? 'lessThan' : 'plus');
      if (joined || compared) {
        last.kind = joined || (compared as Kind);
        this.prefix = null;
        return;
      }
      if (kind === 'of' && this.fillerEnd === token.start - 1) return;
      token.value = keyword.value;
    }
    token.kind = kind;
    this.push(token);
    // "Product" with a capital is a category.
    if (keyword?.prefix && (keyword.prefix !== 'productOf' || this.text[token.start] === 'p'))
      this.prefix = keyword.prefix;
  }

  /** "a" and "I" are symbols in "a = 4" and "I is 7", and plain English before most words. */
  dropArticle(next: Kind | 'filler', start: number): void {
    const { last } = this;
    if (last.kind !== 'symbol' || last.end !== start - 1 || last.end - last.start !== 1) return;
    if (LETTER_WORDS.has(this.text[last.start]!) && (next === 'filler' || !FOLLOWS_SYMBOL.has(next))) this.drop();
  }

  private push(token: Token): void {
    this.tokens.push((this.last = token));
    this.prefix = null;
  }

  private drop(): void {
    this.tokens.pop();
    this.last = tokenAt(this.tokens, this.tokens.length - 1);
  }

  private beforeLast(): Token {
    return tokenAt(this.tokens, this.tokens.length - 2);
  }
}
