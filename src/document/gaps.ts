import type { Analysis, Missing, Part, PartSpan, Step } from '../trace/analysis';
import { type FieldSpan, toFieldSpan } from './fields';
import { MARKS } from './legend';

/** One of the places where a missing quantity is shown. */
export interface Gap {
  missing: Missing;
  span: FieldSpan;
  /** The span defines the quantity. Otherwise it is the step that should have used it, or the end of the trace. */
  isOrigin: boolean;
  label: string;
  meaning: string;
}

const NEVER_COMPUTED = {
  label: 'never computed',
  meaning: 'The worked solution computes this, and the trace does not.',
};

export function gapsOf(analysis: Analysis): Gap[] {
  const last = analysis.parts.at(-1);
  // A problem that has not been run lacks nothing.
  if (!last) return [];
  const length = last.text.trimEnd().length;
  const end: PartSpan = { part: last.name, start: Math.max(0, length - 1), end: length };
  const userOf = ({ neededAt }: Missing): Step | undefined =>
    neededAt === null ? undefined : analysis.steps[neededAt];

  const gaps: Gap[] = [];
  for (const missing of analysis.missing) {
    const { label, meaning } = missing.mentioned ? MARKS.mentioned : missing.parameter ? MARKS.missing : NEVER_COMPUTED;
    const origin = originOf(missing);
    if (origin) gaps.push({ missing, span: origin, isOrigin: true, label, meaning });
    gaps.push({ missing, span: toFieldSpan(analysis, userOf(missing) ?? end), isOrigin: false, label, meaning });
  }
  for (const part of analysis.parts) {
    const skipped = {
      label: `skipped in the ${part.name}`,
      meaning: 'Only the other part of the trace gives it a value.',
    };
    for (const missing of skippedIn(analysis, part)) {
      const user = userOf(missing);
      const { label, meaning } = missing.mentioned ? MARKS.mentioned : skipped;
      if (user?.part === part.name)
        gaps.push({ missing, span: toFieldSpan(analysis, user), isOrigin: false, label, meaning });
    }
  }
  return gaps;
}

/** What a part skips although the other part has it. */
export function skippedIn(analysis: Analysis, part: Part): Missing[] {
  const missingEverywhere = new Set(analysis.missing.map(({ name }) => name));
  return part.missing.filter(({ name }) => !missingEverywhere.has(name));
}

function originOf({ parameter, solutionSpan }: Missing): FieldSpan | null {
  if (parameter) return { field: 'problem', ...parameter.sentence };
  return solutionSpan && { field: 'solution', ...solutionSpan };
}
