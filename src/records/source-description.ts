import type { Field, Source } from './source';

const SHOWN: Field[] = ['problem', 'question', 'prompt', 'response', 'reasoning', 'solution', 'answer', 'options'];

/** The format, and where the main fields were found if not under their own names. */
export function describeSource({ format, fields }: Source): string {
  const moved = SHOWN.filter((field) => fields[field] && fields[field] !== field);
  return [format, ...moved.map((field) => `${field} from ${fields[field]}`)].join(', ');
}
