import type { Span } from '../problem/graph';
import type { Analysis, PartSpan } from '../trace/analysis';

export const FIELDS = ['problem', 'reasoning', 'response', 'solution'] as const;

export type Field = (typeof FIELDS)[number];

/** Offsets into one text field of the record. */
export interface FieldSpan extends Span {
  field: Field;
}

export interface FieldOffset {
  field: Field;
  offset: number;
}

export function toFieldSpan(analysis: Analysis, { part: name, start, end }: PartSpan): FieldSpan {
  const { field, offset } = analysis.parts.find((part) => part.name === name) ?? { field: name, offset: 0 };
  return { field, start: offset + start, end: offset + end };
}

export function covers(span: FieldSpan, { field, offset }: FieldOffset): boolean {
  return span.field === field && span.start <= offset && offset < span.end;
}
