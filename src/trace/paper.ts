import type { Value } from '../problem/value';
import type { Analysis, PaperMeasures } from './analysis';
import type { Findings, PartFindings } from './findings';
import type { PartText } from './parts';
import { hashWord, isDigit } from './text/characters';
import { endsSentence, tokenAt } from './text/token';

const CONCLUDING = [hashWord('so'), hashWord('therefore')];

/** The study's own measures, as crude as it describes them. docs/measures.md lists where it left us a choice. */
export function paperMeasures(
  texts: PartText[],
  findings: Findings,
  expected: Value | string | null,
): Analysis['paper'] {
  const measure = (index: number, long: boolean): PaperMeasures => {
    const part = findings.parts[index]!;

    return {
      correct:
        expected === null || typeof expected === 'string' ? null : lastNumber(texts[index]!.text) === String(expected),
      parameterHit: part.paired === null ? null : part.paired / findings.necessarySteps!,
      steps: countSteps(part, long),
    };
  };

  const at = texts.findIndex(({ name }) => name === 'response');
  const response =
    at >= 0
      ? measure(at, false)
      : { correct: expected === null || texts.length === 0 ? null : false, parameterHit: null, steps: null };
  if (texts[0]?.name !== 'reasoning') return response;
  const summary = findings.parts[at];
  const answerOnly = summary?.equations === 0 && findings.steps.filter(({ part }) => part === 'response').length <= 1;
  return { ...response, ...(answerOnly && { parameterHit: null, steps: null }), reasoning: measure(0, true) };
}

function countSteps({ tokens }: PartFindings, long: boolean): number | null {
  let defines = 0;
  let conclusions = 0;
  for (let at = 0; at < tokens.length; at++) {
    const { kind, hash } = tokens[at]!;
    if (kind === 'define') defines++;
    if (kind !== 'so' || !CONCLUDING.includes(hash)) continue;
    const before = tokenAt(tokens, at - 1);
    if (endsSentence(before) || before.kind === 'comma' || before.kind === 'semicolon') conclusions++;
  }
  return (long ? 0 : defines) || conclusions || null;
}

function lastNumber(text: string): string | undefined {
  let end = text.length;
  while (end > 0 && !isDigit(text.charCodeAt(end - 1))) end--;
  const digits = /(?:(?<![\w)])-)?\d+(?:,\d{3})*(?:\.\d+)?$/
    .exec(text.slice(Math.max(0, end - 40), end))?.[0]
    .replaceAll(',', '');
  return digits?.includes('.') ? String(Number(digits)) : digits;
}
