import { ProblemError } from '../fault';
import type { Graph, ProblemFault } from '../graph';
import { statedModulus } from '../modulus';
import { draftOf } from './draft';
import { outlineEquations } from './equations';
import { withLayeredTotals } from './layered-totals';
import { isPossessive } from './names';
import { outlineProse } from './outline';
import { withPlaceTotals } from './place-totals';
import { chooseReading, type Gold } from './readings';

export interface ProblemHints extends Gold {
  /** Overrides the text. */
  modulus?: number;
  /** Used where the wording needs a modulus and the text states none. */
  fallbackModulus?: number;
}

/** Both are null where the text is not a graph problem at all. */
export interface ProblemReading {
  graph: Graph | null;
  fault: ProblemFault | null;
}

/** Reads the last problem in a text into a solved graph. */
export function readProblem(text: string, hints: ProblemHints = {}): ProblemReading {
  try {
    return { graph: readGraph(text, hints), fault: null };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { graph: null, fault: error.toFault(text) };
  }
}

function readGraph(text: string, hints: ProblemHints): Graph | null {
  const prose = outlineProse(text);
  const outline = prose ?? outlineEquations(text);
  if (!outline) return null;
  const draft = draftOf(outline);
  const layered = draft.stated.some(({ name }) => isPossessive(name));
  const modular = layered || !prose;
  const modulus = hints.modulus ?? statedModulus(text) ?? (modular ? hints.fallbackModulus : null) ?? null;
  const setting = {
    modulus,
    modulusUnknown: modular && modulus === null,
    question: outline.question.sentence,
    // GSM-Infinite adds distractors that use the very total they are part of.
    cyclicDistractors: !modular,
  };
  return chooseReading(draft, layered ? withLayeredTotals(draft) : [withPlaceTotals(draft)], setting, hints);
}
