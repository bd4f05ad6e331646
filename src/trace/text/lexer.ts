import { charAt, hashWord, isDigit, isLetter, isLower, isSpace } from './characters';
import { COMMANDS, SIGNS } from './keywords';
import { type Kind, type Token } from './token';
import { TokenList } from './token-list';
import { scanNumber, scanWord } from './words';

/** Turns prose, markdown and LaTeX into one stream of tokens, in one pass. Markup leaves no token. */
export function tokenize(text: string): Token[] {
  return new Lexer(text).run();
}

/** Headings, quotes, bullets, list numbers and a table's index column. */
const LINE_OPENING =
  /[ \t>]*(?:(?:#{1,6}(?! *[-$\d.,]+\W*$)|[-–*•+](?! *\d+ *=))[ \t]+)*(?:\**\d{1,3}[.)]\**[ \t]+(?![-+*/=×] )|\|(?: *\d{1,3} *\|(?= *[^\d ]))?)?/my;

const ENVIRONMENT = /\{[a-z]{1,20}\*?\}(?:\{[lcr|]{1,20}\})?/y;
const NOTE = /<<([^<>\n]{1,200})>>/y;
/** Dots that lead the eye to a number. */
const LEADER = /\.{4,60} ?(?=\d)/y;
const CLOCK = /:\d\d\b/y;
const [BEGIN, END, QUAD, QQUAD] = ['begin', 'end', 'quad', 'qquad'].map((word) => hashWord(word));

class Lexer {
  private readonly list: TokenList;
  /** For each open brace, whether it groups (as in a fraction) or only belongs to a command. */
  private readonly braces: boolean[] = [];
  private commandEnd = -1;
  private noteEnd = -1;

  constructor(private readonly text: string) {
    this.list = new TokenList(text);
  }

  run(): Token[] {
    const { text } = this;
    for (let at = this.skip(LINE_OPENING, 0); at < text.length;) {
      const c = text.charCodeAt(at);
      if (c === 32) at++;
      else if (isLetter(c)) at = this.word(at);
      else if (isDigit(c)) at = this.number(at);
      else at = this.sign(at);
    }
    return this.list.tokens;
  }

  private word(start: number): number {
    const { text, list } = this;
    if (list.last.kind === 'number' && isDigit(charAt(text, start + 1)) && /x/i.test(text[start]!))
      return this.emit('times', start);
    const token = scanWord(text, start);
    // `\text{F}_C` closes a brace in the middle of its name.
    if (this.braces.length > 0 && token.stem === token.spelling && /^\w*\}/.test(text.slice(start, token.end)))
      this.braces.pop();
    list.word(token);
    return token.end;
  }

  private number(start: number): number {
    const token = scanNumber(this.text, start);
    const { end } = token;
    if (this.text[end] === ':' && this.skip(CLOCK, end) > end) return this.emit('other', start, end + 3);
    this.list.number(token);
    return end;
  }

  private sign(at: number): number {
    const { text } = this;
    const next = charAt(text, at + 1) || 10;
    switch (text[at]) {
      case '\n':
        this.list.sign('newline', at, at + 1);
        return next === 10 || isLetter(next) ? at + 1 : this.skip(LINE_OPENING, at + 1);
      case '.':
        if (next === 46 && this.skip(LEADER, at) > at) return this.emit('colon', at, LEADER.lastIndex);
        if (isDigit(next) && !isLetter(charAt(text, at - 1))) return this.number(at);
        return isLetter(next) || isDigit(next) ? at + 1 : this.emit('stop', at);
      case '!':
        return text[at + 1] === '=' ? this.emit('other', at, at + 2) : this.emit('stop', at);
      case '=':
        return text[at + 1] === '>' ? this.emit('arrow', at, at + 2) : this.emit('equals', at);
      case ':':
        return this.emit('colon', at);
      case '|':
        return this.emit('bar', at);
      case "'":
      case '’':
        return this.apostrophe(at);
      case '-':
        if (text[at + 1] === '>') return this.emit('arrow', at, at + 2);
        if (text[at + 1] === '-') return this.skip(/-+/y, at);
        // A hyphen, as in "Plant-based" and "12-gallon".
        if (this.list.last.end === at && isLower(next) && isLower(charAt(text, at + 2))) return at + 1;
        return this.emit('minus', at);
      case '*':
        return this.star(at);
      case '%':
        return this.emit(
          isDigit(next) || (isSpace(charAt(text, at - 1)) && isDigit(charAt(text, at + 2))) ? 'mod' : 'percent',
          at,
        );
      case '#':
        if (text.startsWith('####', at)) return this.emit('hashes', at, this.skip(/#+/y, at));
        return next === 32 ? this.comment(at, at + 1) : at + 1;
      case '/':
        return text[at + 1] === '/' && (isLetter(charAt(text, at + 3)) || /[; ] $/.test(text.slice(at - 2, at)))
          ? this.comment(at, at + 2)
          : this.emit('divide', at);
      case '<':
        return this.note(at);
      case '>':
        return at + 2 === this.noteEnd ? this.closeNote(at) : this.emit('other', at);
      case '\\':
        return this.command(at);
      case '\b':
      case '\f':
      case '\t':
        return this.mangledCommand(at);
      case '{':
        this.braces.push(at !== this.commandEnd);
        return at === this.commandEnd ? at + 1 : this.emit('open', at);
      case '}':
        return this.braces.pop() ? this.emit('close', at) : at + 1;
      default: {
        const kind = SIGNS.get(text.charCodeAt(at));
        return kind ? this.emit(kind, at) : at + 1;
      }
    }
  }

  /** A comment after a line of code tends to give its result. */
  private comment(start: number, end: number): number {
    return this.list.last.kind === 'newline' ? end : this.emit('arrow', start, end);
  }

  private apostrophe(at: number): number {
    const { text } = this;
    if (text[at + 1] === 's' && !isLetter(charAt(text, at + 2))) return this.emit('possessive', at, at + 2);
    if (this.list.last.end !== at) return at + 1;
    // The tail of a contraction is no symbol.
    if (!isLetter(charAt(text, at + 1))) return this.emit('possessive', at);
    this.list.dropArticle('word', at + 1);
    return this.skip(/.[a-z]*/y, at);
  }

  /** One star multiplies where it is spaced alike on both sides or sits next to a digit; otherwise it is emphasis. */
  private star(at: number): number {
    const { text } = this;
    if (text[at + 1] === '*') return text[at + 2] === '*' ? this.skip(/\*+/y, at) : at + 2;
    const [before, after] = [charAt(text, at - 1), charAt(text, at + 1)];
    const afterOperand = this.list.last.kind === 'number' || this.list.last.kind === 'close';
    const spacedAlike =
      isSpace(before) === isSpace(after) && this.list.last.kind !== 'newline' && after !== 10 && text[at + 1] !== '.';
    return spacedAlike || (afterOperand && /^ ?(?:[$(]|\.?\d)/.test(text.slice(at + 1, at + 4)))
      ? this.emit('times', at)
      : at + 1;
  }

  /** GSM8K's `<<2*3=6>>` is one more link of its equation, and `<<6>>` is an answer. */
  private note(at: number): number {
    NOTE.lastIndex = at;
    const content = NOTE.exec(this.text)?.[1];
    if (!content) return this.emit('other', at);
    this.noteEnd = NOTE.lastIndex;
    if (!content.includes('=')) return this.emit('boxed', at, at + 2);
    return this.list.last.kind === 'equals' ? at + 2 : this.emit('comma', at, at + 2);
  }

  private closeNote(at: number): number {
    return /^\$?-?\.?\d/.test(this.text.slice(at + 2, at + 6)) ? this.emit('equals', at, at + 2) : at + 2;
  }

  private command(at: number): number {
    const { text } = this;
    let end = at + 1;
    while (end < text.length && isLetter(text.charCodeAt(end))) end++;
    if (end === at + 1) {
      if (text[end] === '\\') return this.emit('newline', at, end + 1);
      return text[end] === '%' || text[end] === '*' ? end : end + 1;
    }
    const hash = hashWord(text, at + 1, end);
    if (hash === BEGIN || hash === END) return this.skip(ENVIRONMENT, end);
    if (hash === QUAD || hash === QQUAD) return end;
    return this.emitCommand(COMMANDS.get(hash) ?? 'other', at, end);
  }

  /** Writing `\boxed`, `\frac` or `\times` into a string unescaped turns its first letter into a control character. */
  private mangledCommand(at: number): number {
    const end = this.skip(/[a-z]{2,8}/y, at + 1);
    const kind = COMMANDS.get(hashWord(JSON.stringify(this.text[at])[2]! + this.text.slice(at + 1, end)));
    return kind ? this.emitCommand(kind, at, end) : at + 1;
  }

  private emitCommand(kind: Kind | 'style', at: number, end: number): number {
    if (kind === 'style' || kind === 'mod' || kind === 'boxed') this.commandEnd = end;
    return kind === 'style' ? end : this.emit(kind, at, end);
  }

  private emit(kind: Kind, start: number, end = start + 1): number {
    this.list.sign(kind, start, end);
    return end;
  }

  private skip(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : at;
  }
}
