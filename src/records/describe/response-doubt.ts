import { previewRows } from '../fields/preview';
import type { Row } from '../containers/parse-row';
import type { Source } from '../source';

const SHORTEST_RESPONSE = 60;

/**
 * Says why a file that seems to hold only problems may hold responses after all. We never guess, because a reference
 * solution that passed for a response would score perfectly.
 */
export function doubtAboutResponse({ fields, options, format }: Source, rows: Row[]): string | undefined {
  if (fields.response ?? fields.reasoning ?? fields.error) return undefined;
  if (options.fields?.response !== undefined || format === 'CoT Lens' || format === 'batch input') return undefined;

  const claimed = Object.values(fields);
  const unclaimed = previewRows(rows)
    .filter(({ path, preview }) => preview.length > SHORTEST_RESPONSE && !/^(prompt|messages)\b/i.test(path))
    .filter(({ path }) => !claimed.some((used) => path === used || path.startsWith(`${used}[`)))
    .map(({ path }) => path);
  // A model, a verdict or a second answer is a sign that the "solution" is the model's.
  const graded =
    fields.model ?? fields.verdict ?? (/^answer$/i.test(fields.solution ?? '') ? fields.answer : undefined);
  const suspects = [...unclaimed.slice(0, 3), ...(graded && fields.solution ? [fields.solution] : [])];
  if (suspects.length === 0) return undefined;
  const names = suspects.map((path) => `"${path}"`).join(' or ');
  return `No field is clearly the model's response, so the records are read as problems only. It may be ${names}.`;
}
