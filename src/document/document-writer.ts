import type { Span } from '../problem/graph';
import type { DocumentSpan, Excerpt, Section, SpanKind, TraceDocument } from './document';
import type { Field } from './fields';
import { type MarkKind, MARKS } from './legend';
import type { Mark } from './marks';
import { printable } from './printable';

/** A note waits for the end of its line if that is at most this many characters away. */
const SHORT_TAIL = 30;

/** Part of a field to copy. One that is empty leaves only its heading. */
export interface Stretch extends Span {
  /** An empty line goes before it. */
  spaced?: boolean;
  /** A line that goes before it, on what is left out there. */
  gap?: string;
  heading?: { kind: MarkKind; text: string };
}

/** Builds a document from top to bottom. */
export class DocumentWriter {
  private text = '';
  private readonly spans: DocumentSpan[] = [];
  private readonly sections: Section[] = [];
  private readonly passages: Section[] = [];
  private readonly excerpts: Excerpt[] = [];

  write(text: string, kind?: SpanKind): this {
    if (kind && text) this.spans.push({ start: this.text.length, end: this.text.length + text.length, kind });
    this.text += printable(text);
    return this;
  }

  /** A no-break space keeps the entry on one line. */
  legendEntry(kind: MarkKind): this {
    return this.sample(MARKS[kind].label.replaceAll(' ', '\u00a0'), kind, 'legend');
  }

  sample(text: string, kind: MarkKind, sample: DocumentSpan['sample']): this {
    const start = this.text.length;
    this.spans.push({ start, end: this.write(text).text.length, kind, sample });
    return this;
  }

  line(text = '', kind?: SpanKind): this {
    return this.write(text, kind).write('\n');
  }

  section(title: string, aside: string, writeBody: () => void): void {
    const start = this.line().text.length;
    this.write(title, 'heading').write(aside && '  ');
    this.line(aside, 'aside');
    writeBody();
    this.sections.push({ title, start, end: this.text.length - 1 });
  }

  /** Copies stretches of a field, each on lines of its own, with their marks. The stretches are in order. */
  quote(field: Field, source: string, stretches: Stretch[], allMarks: Mark[]): void {
    const marks = allMarks.filter((mark) => mark.field === field);
    const noted = marks.filter(({ note }) => note).sort((a, b) => a.end - b.end);
    const excerpts: Excerpt[] = [];
    const copy = (start: number, end: number): void => {
      if (start >= end) return;
      excerpts.push({ field, start, end, offset: this.text.length });
      this.line(source.slice(start, end));
    };

    let next = 0;
    for (const { start, end, spaced, gap, heading } of stretches) {
      if (gap) this.line(gap, 'notice');
      if (spaced) this.line();
      const headingStart = this.text.length;
      if (heading) this.sample(MARKS[heading.kind].symbol, heading.kind, 'map').write(' ').line(heading.text, 'aside');
      let from = start;
      for (let mark = noted[next]; mark && mark.end <= end; mark = noted[++next]) {
        // A note goes with its text where that is folded away.
        if (mark.end <= start) continue;
        if (mark.end > from) {
          const { cut, resume } = breakAfter(source, mark.end, end);
          copy(from, cut);
          from = resume;
        }
        this.note(mark);
      }
      copy(from, end);
      if (heading) this.passages.push({ title: heading.text, start: headingStart, end: this.text.length - 1 });
    }
    // What no step used is noted at the very end of the trace, which may be folded away.
    for (const mark of noted.slice(next)) if (mark.start === mark.end) this.note(mark);
    this.place(marks, excerpts);
  }

  finish(): TraceDocument {
    const { text, spans, sections, passages, excerpts } = this;
    return {
      text,
      spans: spans.sort((a, b) => a.start - b.start || b.end - a.end),
      sections,
      passages,
      excerpts,
    };
  }

  private note({ field, start, end, kind, note = '' }: Mark): void {
    const text = `${MARKS[kind].symbol} ${note.replace(/\s+/g, ' ')}`;
    const offset = this.text.length;
    this.spans.push({ start: offset, end: offset + text.length, kind, about: { field, start, end } });
    this.line(text);
  }

  /** One sweep over both lists keeps the time linear in a trace with thousands of steps. */
  private place(marks: Mark[], excerpts: Excerpt[]): void {
    let first = 0;
    for (const { start, end, kind, step } of marks.toSorted((a, b) => a.start - b.start)) {
      while ((excerpts[first]?.end ?? Infinity) <= start) first++;
      for (let index = first, excerpt; (excerpt = excerpts[index]) && excerpt.start < end; index++) {
        const shift = excerpt.offset - excerpt.start;
        const span = { start: Math.max(start, excerpt.start) + shift, end: Math.min(end, excerpt.end) + shift, kind };
        if (span.start < span.end) this.spans.push(step === undefined ? span : { ...span, step });
      }
    }
    for (const excerpt of excerpts) this.excerpts.push(excerpt);
  }
}

/** Where to break the text for a note: at the end of the line if that is near, else after the closing punctuation. */
function breakAfter(source: string, offset: number, limit: number): { cut: number; resume: number } {
  const tail = source.slice(offset, Math.min(offset + SHORT_TAIL, limit));
  // The line that closes display maths belongs with the maths.
  const lineEnd = /\r?\n(?! *(?:\\\]|\$\$))/.exec(tail);
  if (lineEnd) return { cut: offset + lineEnd.index, resume: offset + lineEnd.index + lineEnd[0].length };
  if (offset + tail.length === limit) return { cut: limit, resume: limit };
  const [gap = '', closing = ''] = /^((?: ?\\[)\]]|[.,;:!?)*$])*) */.exec(tail) ?? [];
  return { cut: offset + closing.length, resume: offset + gap.length };
}
