import { writeSolution } from '../problem/writer';
import type { Analysis, Part } from '../trace/analysis';
import type { TraceRecord } from '../trace/record';
import { disjoint } from '../trace/spans';
import { courseOf, mapOf } from './course';
import type { TraceDocument } from './document';
import { DocumentWriter } from './document-writer';
import { LEGEND, type MarkKind } from './legend';
import { type Mark, marksOf } from './marks';
import { capitalize } from './phrases';
import { abridge, foldsByPassage, necessaryStretches, passageStretches, trimmed } from './stretches';
import { byline, headline, measures, notices, partSummary } from './verdict';

export interface DocumentOptions {
  /** Leaves out all but what leads to the answer: the needed sentences and steps, or else the passages of work. */
  necessaryOnly?: boolean;
  /** The model is still writing, so nothing is missing yet and there is no verdict. */
  running?: boolean;
  /** Of what is too long to be read for steps, shows only the end. */
  abridged?: boolean;
  /** Goes above everything else. */
  notice?: string;
  /** False where many traces share one legend. */
  legend?: boolean;
  /** The token count to show for a record that has no usage. */
  estimatedTokens?: number;
  /** More rows for the last section, such as the format and fields that the record was read with. */
  details?: [label: string, value: string][];
}

/** Marks that cannot be known until the reply has ended. */
const PREMATURE = new Set<MarkKind>(['missing', 'mentioned', 'answer']);

/** On a graph the legend always lists these. Any other mark it lists only where the trace has it. */
const USUAL = new Set<MarkKind>(['necessary', 'repeat', 'redundant', 'wrong', 'inherited', 'missing', 'answer']);

/** Lays out one trace. The editor, the terminal and the HTML report all draw from the result. */
export function renderDocument(record: TraceRecord, analysis: Analysis, options: DocumentOptions = {}): TraceDocument {
  const { necessaryOnly, running } = options;
  const writer = new DocumentWriter();
  const marks = marksOf(analysis).filter(({ kind }) => !running || !PREMATURE.has(kind));
  writeHeader(writer, record, analysis, marks, options);

  const { graph } = analysis;
  const sentences = necessaryOnly && graph && [...graph.needed.map(({ sentence }) => sentence), graph.question];
  writer.section('Problem', sentences ? 'needed sentences only' : '', () =>
    writer.quote('problem', record.problem, sentences ? disjoint(sentences) : [trimmed(record.problem)], marks),
  );

  for (const part of analysis.parts) {
    const byStep = necessaryOnly && !foldsByPassage(analysis);
    const stretches = byStep ? necessaryStretches(analysis, part) : passageStretches(analysis, part, necessaryOnly);
    const aside = byStep
      ? 'necessary steps only'
      : necessaryOnly
        ? 'work only'
        : running
          ? ''
          : partSummary(analysis, part);
    writer.section(capitalize(part.name), aside, () =>
      writer.quote(
        part.field,
        record[part.field] ?? '',
        options.abridged ? abridge(stretches, part) : stretches,
        marksIn(part, marks),
      ),
    );
  }

  const { solution } = record;
  if (solution?.trim()) {
    writer.section('Correct solution', 'from the file', () =>
      writer.quote('solution', solution, [trimmed(solution)], marks),
    );
  } else if (graph) {
    writer.section('Correct solution', 'derived from the problem', () => writer.line(writeSolution(graph)));
  }

  const details = running ? [] : [...measures(analysis), ...tokenRow(record, options), ...(options.details ?? [])];
  if (details.length > 0) {
    writer.section('Details', '', () => {
      for (const [label, value] of details) writer.write(`${label}: `, 'aside').line(value);
    });
  }
  return writer.finish();
}

function writeHeader(
  writer: DocumentWriter,
  record: TraceRecord,
  analysis: Analysis,
  marks: Mark[],
  options: DocumentOptions,
): void {
  if (options.notice) writer.line(options.notice, 'notice').line();
  writer.line(options.running ? 'Running…' : capitalize(headline(analysis)), 'title');
  writer.line(byline(record, options.running ? { ...analysis, answer: null } : analysis), 'aside');
  const [course, map] = options.running ? ['', []] : [courseOf(analysis), mapOf(analysis)];
  if (course) writer.line(course, 'title');
  for (const { text, kind } of map) {
    if (kind) writer.sample(text, kind, 'map');
    else writer.write(text, 'aside');
  }
  if (map.length > 0) writer.line();
  if (options.legend !== false && analysis.parts.length > 0) {
    const kinds = LEGEND.filter(
      (kind) => (analysis.graph && USUAL.has(kind)) || marks.some((mark) => mark.kind === kind),
    );
    kinds.forEach((kind, index) => writer.write(index > 0 ? '  ' : '').legendEntry(kind));
    writer.line();
  }
  if (!options.running) for (const notice of notices(record, analysis)) writer.line(notice, 'notice');
}

function tokenRow({ tokens }: TraceRecord, { estimatedTokens }: DocumentOptions): [string, string][] {
  if (tokens !== undefined) return [['Tokens', String(tokens)]];
  return estimatedTokens === undefined ? [] : [['Tokens', `about ${estimatedTokens} (estimated)`]];
}

/** Two parts may share one field. */
function marksIn({ field, offset, text }: Part, marks: Mark[]): Mark[] {
  return marks.filter((mark) => mark.field === field && mark.start >= offset && mark.end <= offset + text.length);
}
