import type { Span } from '../graph';

export interface Sentence extends Span {
  /** Without its label and its closing mark, with plain spaces and straight apostrophes. */
  text: string;
}

const OPENER = String.raw`(?:The (?:total |average )?number |How many |What is |Each |There are |[-*•] |\d+[.)] |\S+(?: \d+)?:)`;
/** A line break alone ends no sentence, because pasted problems are often hard-wrapped. */
const END = new RegExp(String.raw`[.?!](?=\s|$|The number |How many )|\n(?=[ \t\r]{0,20}(?:\n|${OPENER}))`, 'g');
/** "St. Louis Zoo" and "Washington D.C. equals". */
const ABBREVIATION = /(?<=\b(?:St|Mt|Ft|Dr|Mrs?|Jr|Bros|Co|Inc|[A-Z])\.) (?!(?:The|How|What|Each|There) )\p{L}/uy;
const LABEL = /(?:[\s>*#•"-]|\d+[.)] |(?:background|problem|question|q|user)(?: \d+)?\**:)*/iy;
const IRREGULAR = /[’\r\t*]| {2}/;

export function splitSentences(source: string): Sentence[] {
  const text = source.replaceAll('\u00a0', ' ');
  const irregular = IRREGULAR.test(text);
  // Not `includes`, which V8 may move into the loop and run once a sentence.
  const spaced = / 's /.test(text);
  const sentences: Sentence[] = [];
  for (let start = 0; start < text.length;) {
    LABEL.lastIndex = start;
    LABEL.test(text);
    start = END.lastIndex = LABEL.lastIndex;
    let stop = text.length;
    while (END.test(text)) {
      ABBREVIATION.lastIndex = END.lastIndex;
      if (ABBREVIATION.test(text)) continue;
      stop = END.lastIndex - 1;
      break;
    }
    const body = text.slice(start, stop).trimEnd();
    const end = stop < text.length && text[stop] !== '\n' ? stop + 1 : start + body.length;
    if (body)
      sentences.push({
        text: irregular || body.includes('\n') ? regular(body) : spaced ? closeUp(body) : body,
        start,
        end,
      });
    start = stop + 1;
  }
  return sentences;
}

function regular(text: string): string {
  return closeUp(text.replaceAll('’', "'").replaceAll('**', '').replace(/\s+/g, ' '));
}

function closeUp(text: string): string {
  return text.replaceAll(" 's ", "'s ");
}
