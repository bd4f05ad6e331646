import { mapPacked } from '../../problem/map-packed';
import { isLink, Kind, type Tokens } from '../text/tokens';
import type { Cue, Draft, Place } from './claim';
import type { Context } from './context';
import { firstFrom, mentionAt } from './mentions';
import type { Mention } from './naming';
import { listAt } from './symbols';

/** Bounds on how many of a sentence's names count on each side of a value. */
const MOST_BEFORE = 10;
const MOST_AFTER = 3;
/** In tokens: "4 tubs of Sour Cream". */
const LONGEST_UNIT = 4;

/** Notes the names around one of a sentence's claims, each in its most telling place. */
export function addCues(tokens: Tokens, drafts: Draft[], index: number, mentions: Mention[], context: Context): void {
  const { claim, chain, valueAt, pending } = drafts[index]!;
  const cues: Cue[] = [];
  const add = (place: Place, mention: Mention | null | undefined): void => {
    if (mention && !cues.some((cue) => cue.mention === mention)) cues.push({ place, mention });
  };
  const split = firstFrom(mentions, chain.from);
  const before = mentions.slice(Math.max(0, split - MOST_BEFORE), split);
  const resume = firstFrom(mentions, chain.to);
  const after = mentions.slice(resume, resume + MOST_AFTER);
  const previous = drafts.slice(Math.max(0, index - 4), index).findLast((draft) => draft.chain !== chain);
  const next = drafts.slice(index + 1, index + 4).find((draft) => draft.chain !== chain);

  const listed = listedWith(tokens, valueAt, mentions);
  add('listed', listed);
  claim.cues = cues;
  if (listed) {
    claim.head = null;
    claim.start = claim.workingStart = tokens.starts[valueAt]!;
    if (listed.naming.clear) return;
  } else {
    add('head', claim.head ?? labelBefore(tokens, chain.from, before.at(-1)));
    if (after[0] && isUnit(tokens, chain.to, after[0].at)) add('unit', after[0]);
  }
  add('column', context.columnCue(tokens.starts[valueAt]!));
  if (!claim.head && before.length > 0 && isAntecedent(tokens, before.at(-1)!.at, chain.from))
    add('antecedent', before.at(-1));
  add('pending', pending);

  // Names before the sentence's last value, or that were that value's unit, have had their turn.
  const isFresh = ({ at }: Mention) => !previous || (at >= previous.chain.to && !isUnit(tokens, previous.chain.to, at));
  const subjects = before.filter(({ operand }) => !operand);
  const fresh = subjects.filter(isFresh);
  add('lead', fresh[0]);
  for (const mention of fresh.reverse()) add('near', mention);
  for (const mention of subjects.reverse()) add('sentence', mention);
  context.headingCues(cues);
  for (const mention of after) if (!mention.operand && (!next || mention.at < next.chain.from)) add('after', mention);
  context.earlierCues(cues, previous !== undefined);
  const last = before.at(-1);
  if (last?.operand && isFresh(last)) add('operand', last);
  const since = previous ? before.filter(({ at }) => at >= previous.chain.to) : [...context.sinceLastClaim, ...before];
  const operands = since.concat(mentions.slice(split, Math.min(resume, split + MOST_BEFORE)));
  claim.operandNames = mapPacked(operands, ({ naming }) => naming);
}

/** The name of "Jam 4", "Jam (4)" or "Jam, 4". */
function labelBefore(tokens: Tokens, from: number, last: Mention | undefined): Mention | undefined {
  const between = tokens.kind(from - 1);
  const isTied = last?.at === from - 1 || (last?.at === from - 2 && (between === Kind.Open || isLink(between)));
  return isTied ? last : undefined;
}

/** The name of "…Jam, which is given as 4". */
function isAntecedent(tokens: Tokens, name: number, value: number): boolean {
  return (
    value - name <= LONGEST_UNIT + 2 && tokens.has(Kind.Which, name, value) && !tokens.has(Kind.Number, name, value)
  );
}

function isUnit(tokens: Tokens, from: number, to: number): boolean {
  if (to - from > LONGEST_UNIT) return false;
  for (let at = from; at < to; at++) {
    const kind = tokens.kind(at);
    const opensLabel =
      at === from &&
      (kind === Kind.Open || kind === Kind.Bar || kind === Kind.Is || kind === Kind.Arrow || kind === Kind.Colon);
    const isKey = tokens.kind(from) === Kind.Comma && tokens.kind(from + 2) === Kind.Colon && to === from + 3;
    if (!opensLabel && !isKey && kind !== Kind.Word && kind !== Kind.Of && kind !== Kind.In && kind !== Kind.It)
      return false;
  }
  // In "4 (Jam + Tea)" and "4 → Jam = 5" the name is busy.
  return to === from || !(isLink(tokens.kind(to + 1)) && tokens.kind(to + 1) !== Kind.Bar);
}

/** In "A and B are 3 and 4", or "3 and 4 for A and B", the name in the same position as the value. */
function listedWith(tokens: Tokens, valueAt: number, mentions: Mention[]): Mention | undefined {
  const earlier = listAt(tokens, valueAt, -1);
  const values = listAt(tokens, earlier[0]!);
  if (values.length < 2 || !values.includes(valueAt)) return undefined;
  const [first, last] = [firstFrom(mentions, values[0]!) - 1, firstFrom(mentions, values.at(-1)!)];
  for (const [from, step] of [
    [first, -1],
    [last, 1],
    [first - 1, -1],
  ] as const) {
    const names = mentions[from] ? listAt(tokens, mentions[from].at, step) : [];
    const at =
      names.length < values.length ? undefined : names.at(values.indexOf(valueAt) - (step < 0 ? values.length : 0));
    if (at !== undefined) return mentionAt(mentions, at);
  }
  return undefined;
}
