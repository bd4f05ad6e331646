import { MARGIN } from '../text/lexer';
import type { Sentence } from '../text/chains';
import { endsLine, Kind, type Tokens } from '../text/tokens';
import type { Claim, Cue } from './claim';
import type { Mention, Naming } from './naming';

const MOST_RECENT = 6;
const MOST_IN_HEADING = 3;
const DEEPEST = 16;
/** In sentences: how long after a "wait" a value may be a correction. */
const CORRECTION = 4;

interface Heading {
  indent: number;
  mentions: Mention[];
}

/** What the text before a sentence has been about: its headings, its table's columns, and its latest names. */
export class Context {
  /** The last few names that no value has followed yet. */
  sinceLastClaim: Mention[] = [];
  followsQuestion = false;
  /** Where the sentence before this one starts. */
  priorStart = 0;
  private lastClaimEnd = -1;
  /** In sentences. */
  private sinceWait = Infinity;
  private readonly headings: Heading[] = [];
  private line: Heading = { indent: MARGIN, mentions: [] };
  private lineStart = 0;
  private readonly recent: Mention[] = [];
  private paragraphStart = 0;
  private topic: Mention | null = null;
  /** The names in the first row of the table that we are in, by column. */
  private columns: (Mention | undefined)[] | null = null;
  /** How many rows of that table have started with their own number. */
  private numberedRows = 0;
  private cell = { at: 0, column: 0 };

  constructor(private readonly tokens: Tokens) {}

  /** A "wait" came in this sentence or one of the last few. */
  get isCorrecting(): boolean {
    return this.sinceWait <= CORRECTION;
  }

  enter({ from, to }: Sentence): void {
    const { tokens, headings } = this;
    this.sinceWait = tokens.has(Kind.Wait, from, to) ? 0 : this.sinceWait + 1;
    if (!endsLine(tokens.kind(from - 1))) return;
    if (tokens.kind(from - 1) === Kind.Paragraph) this.paragraphStart = tokens.starts[from]!;
    // A line that ends in a colon, or is all bold, heads what follows even at its own indent.
    const start = (this.lineStart = tokens.starts[from]!);
    const isBold =
      tokens.text.startsWith('**', start - 2) &&
      /^[^*\n]{1,200}\*\*:?\s*(?:\n|$)/.test(tokens.text.slice(start, start + 210));
    const indent = tokens.values[from - 1]!;
    const isTitle = indent >= MARGIN && (isBold || tokens.kind(this.lineEnd(from) - 1) === Kind.Colon);
    if (headings.length < DEEPEST) headings.push(this.line);
    this.line = { indent: indent - (isTitle ? (isBold ? 0.6 : 0.3) : 0), mentions: [] };
    while (headings.length > 0 && headings.at(-1)!.indent >= this.line.indent) headings.pop();
    if (tokens.kind(from) !== Kind.Bar) [this.columns, this.numberedRows] = [null, 0];
    this.cell = { at: start, column: 0 };
  }

  leave({ from, to }: Sentence, mentions: Mention[], lastClaim: Claim | undefined): void {
    this.priorStart = this.tokens.starts[from]!;
    this.followsQuestion = this.tokens.kind(to) === Kind.Question;
    if (lastClaim) [this.lastClaimEnd, this.sinceLastClaim] = [lastClaim.end, []];
    for (const mention of mentions)
      if (mention.start > this.lastClaimEnd && this.sinceLastClaim.push(mention) > MOST_RECENT + 2)
        this.sinceLastClaim.shift();
    const subjects = mentions.filter(({ operand }) => !operand);
    if (!this.columns && this.tokens.kind(from) === Kind.Bar) {
      this.columns = [];
      for (const mention of subjects) this.columns[this.columnOf(mention.start)] = mention;
    }
    this.topic = subjects[0] ?? this.topic;
    for (const mention of subjects) {
      if (this.line.mentions.length < MOST_IN_HEADING) this.line.mentions.push(mention);
      if (mention.naming.symbol < 0 && this.recent.push(mention) > MOST_RECENT) this.recent.shift();
    }
  }

  /** Whether this number only counts off the rows of a table. */
  isRowNumber(at: number): boolean {
    const { tokens } = this;
    const opensRow =
      tokens.kind(at - 1) === Kind.Bar && endsLine(tokens.kind(at - 2)) && tokens.kind(at + 1) === Kind.Bar;
    if (!opensRow || tokens.kinds[at] !== Kind.Number || tokens.values[at] !== this.numberedRows + 1) return false;
    for (let next = at + 1; !endsLine(tokens.kind(next)); next++)
      if (tokens.kinds[next] === Kind.Number) return ++this.numberedRows > 0;
    return false;
  }

  /** Whether we are in a table whose columns are for different things. */
  hasColumns(): boolean {
    return (this.columns?.filter(Boolean).length ?? 0) > 1;
  }

  columnCue(offset: number): Mention | undefined {
    return this.columns?.length ? this.columns[this.columnOf(offset)] : undefined;
  }

  headingCues(cues: Cue[]): void {
    const heading = this.headings.findLast(({ mentions }) => mentions.length > 0);
    for (const mention of heading?.mentions ?? []) cues.push({ place: 'heading', mention });
  }

  /** `followsClaim` where the sentence itself has given a value already. */
  earlierCues(cues: Cue[], followsClaim = false): void {
    const { topic } = this;
    const add = (place: Cue['place'], mention: Mention): void => {
      if (!cues.some((cue) => cue.mention === mention && cue.place !== 'heading')) cues.push({ place, mention });
    };
    if (topic) add(topic.start > this.lastClaimEnd && !followsClaim ? 'topic' : 'spentTopic', topic);
    for (const mention of this.recent.toReversed())
      add(mention.start >= this.paragraphStart ? 'paragraph' : 'earlier', mention);
    const outer = this.headings.filter(({ mentions }) => mentions.length > 0).at(-2);
    for (const mention of outer?.mentions ?? []) add('earlier', mention);
  }

  /** All that could supply the owner of a lone item, the likeliest first. */
  namings(): Naming[] {
    const cues: Cue[] = [];
    this.headingCues(cues);
    this.earlierCues(cues);
    return cues.map(({ mention }) => mention.naming);
  }

  /** Whether nothing but this line lies between the offset and here. */
  isOnLine(offset: number): boolean {
    return offset >= this.lineStart;
  }

  private lineEnd(from: number): number {
    while (!endsLine(this.tokens.kind(from))) from++;
    return from;
  }

  /** Counts bars in the text, since a name can span two cells. Offsets must come in order. */
  private columnOf(offset: number): number {
    const { cell } = this;
    for (; cell.at < offset; cell.at++) if (this.tokens.text[cell.at] === '|') cell.column++;
    return cell.column;
  }
}
