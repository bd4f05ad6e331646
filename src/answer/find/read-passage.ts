import type { Form } from '../answer';
import { anyOf, anyWord } from '../pattern';
import { askedOption } from './asked-option';
import { askedValue } from './asked-value';
import { askedWords, askedYesOrNo } from './asked-words';
import { foundAt, type Found, type Passage } from './passage';

type Reader = (passage: Passage) => Found | null;

const OF_VALUES = [bareFormula, askedValue, bareWords];

/** For each form of answer, the readers to try in turn. */
const READERS: Record<Form, Reader[]> = {
  number: OF_VALUES,
  expression: OF_VALUES,
  several: OF_VALUES,
  unknown: OF_VALUES,
  choice: [askedOption, ...OF_VALUES],
  'yes-no': [askedYesOrNo, bareWords],
  words: [askedWords],
};

/** The answer that a passage gives, in the form that is due. */
export function readPassage(passage: Passage): Found | null {
  for (const read of READERS[passage.question.form]) {
    const found = read(passage);
    if (found) return found;
  }
  return null;
}

const LONGEST_BARE_LINE = 200;

/** All that follows a marker, where that is one line. */
function bareLine({ text, after }: Passage): Found | null {
  if (!after || text.length > LONGEST_BARE_LINE) return null;
  const start = text.search(/[^\s*_:：">]/);
  const line = text.slice(start).replace(/[\s*_.,"。!]+$/, '');
  return start >= 0 && line && !line.includes('\n') && !/^\n\s*- /.test(text.slice(text.lastIndexOf('\n', start)))
    ? foundAt(start, line, true)
    : null;
}

const COMMAND = /\\(?!boxed)[a-z]+(?:\{[a-z]+\})?/gi;
/** A word, a delimiter, an equation, a bullet, a remark or a second sentence. */
const MORE_THAN_A_FORMULA = new RegExp(
  anyOf(/[a-z]{3}|\p{Lo}|\b(?:is|in|of)\b/u, /\$|\\[([]/, /=|boxed|\d \(|\. |\*\*|`/),
  'iu',
);

/** With no words or delimiters to say where it ends, a formula is taken whole, so that no part can pass for it. */
function bareFormula(passage: Passage): Found | null {
  const line = bareLine(passage);
  return line && /[\p{L}\p{N}]/u.test(line.text) && !MORE_THAN_A_FORMULA.test(line.text.replace(COMMAND, ''))
    ? line
    : null;
}

const FEW_WORDS = /^[\p{L}']+(?: [\p{L}']+){0,3}$/u;
const COMMENT = new RegExp(
  anyWord(
    'correct right consistent valid reasonable confirmed above below follows let unknown unclear unsure know sure',
  ),
  'i',
);

/** "No solution" is an answer, though a number was due. */
function bareWords(passage: Passage): Found | null {
  const line = bareLine(passage);
  return line && FEW_WORDS.test(line.text) && !COMMENT.test(line.text) ? line : null;
}
