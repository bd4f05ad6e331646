import { basename, dirname, join } from 'node:path';
import type { TraceRecord } from '../../trace/record';
import { isRow, parseJson, type Row } from '../containers/parse-row';
import { fieldFinder, type Candidates } from '../fields/field-finder';
import { textAt, valueAt } from '../fields/path';
import { dataSetUnder, USUAL_NAMES } from './usual-names';

export interface Format {
  name: string;
  /** A row is in this format if it has something at each of these paths. `|` separates alternatives. */
  signs: string[];
  fields: Candidates;
  /** A sibling file holds the other half of each record, which the paths then find under `sibling`. */
  join?: Join;
  /** A small JSON file beside this one that describes the run. */
  headerFile?: (path: string) => string;
  /** Where the header or, failing that, one of the first rows names the model. */
  model?: string[];
  /** Failing that, where the file's path names it. */
  modelInPath?: RegExp;
  /** Rows that agree at all of these paths are one record, written more than once. */
  identity?: string[];
  /** Undoes what the harness did to the text. */
  restore?: (record: TraceRecord, row: Row) => TraceRecord;
}

export interface Join {
  key: string;
  /** Words to swap in the path, to get the sibling's. */
  renames: [from: string, to: string][];
  /** Failing that, the one file in the folder whose rows have these. */
  signs?: string[];
  /** What the user is told if there is no sibling. */
  lack: string;
}

const doc = dataSetUnder('doc');
const metadata = dataSetUnder('metadata');

function evalScope(predictions: string, reviews: string): Candidates {
  return {
    id: ['index'],
    prompt: ['messages', `${reviews}input`],
    response: [`${predictions}model_output`, `${reviews}sample_score.score.prediction`],
    solution: [`${predictions}metadata.reasoning`, `${predictions}metadata.solution`].concat(
      ['reasoning', 'solution'].map((name) => `${reviews}sample_score.sample_metadata.${name}`),
    ),
    answer: [`${reviews}target`],
    model: [`${predictions}model`],
    error: [`${predictions}model_output.error`],
    tokens: [`${predictions}model_output.usage.output_tokens`],
    verdict: [`${reviews}sample_score.score.value.*`],
  };
}

export const USUAL_FORMAT: Format = {
  name: 'JSON records',
  signs: [],
  fields: USUAL_NAMES,
  model: ['model', 'model_name', 'config.model', 'metadata.model'],
};

/** The first that fits is used. To add a format, add a row. */
export const FORMATS: Format[] = [
  {
    name: 'lm-evaluation-harness',
    signs: ['doc_id', 'resps'],
    fields: {
      ...doc,
      id: ['doc.id', 'doc_id'],
      prompt: ['arguments.gen_args_0.arg_0', 'arguments[0][0]'],
      response: ['resps[0]'],
      solution: [...doc.solution, 'target'],
      answer: ['target', ...doc.answer],
      verdict: ['math_verify', 'exact_match', 'acc'],
    },
    headerFile: (path) => join(dirname(path), basename(path).replace(/^samples_.*_(.*)\.jsonl$/, 'results_$1.json')),
    model: ['model_name', 'config.model_args.model', 'config.model_args.pretrained'],
    identity: ['doc_id', 'doc_hash', 'resps'],
  },
  {
    name: 'Inspect',
    signs: ['epoch', 'input', 'output.choices'],
    fields: {
      id: ['id'],
      sample: ['epoch'],
      op: metadata.op,
      modulus: metadata.modulus,
      problem: ['input'],
      prompt: ['messages'],
      response: ['output.choices'],
      solution: ['metadata.solution', 'metadata.reasoning', 'target'],
      answer: ['target'],
      options: ['choices'],
      error: ['error', 'output.error'],
      tokens: ['output.usage.output_tokens'],
      verdict: ['scores.*.value'],
    },
    model: ['eval.model', 'output.model'],
    restore: withAttachments,
  },
  {
    name: 'batch input',
    signs: ['custom_id', 'body'],
    fields: { id: ['custom_id'], prompt: ['body.messages', 'body.input', 'body.prompt'] },
  },
  {
    name: 'batch output',
    signs: ['custom_id', 'response.status_code|response.body|response.choices|error'],
    fields: {
      id: ['custom_id'],
      prompt: ['sibling.body.messages', 'sibling.body.input', 'sibling.body.prompt'],
      response: ['response.body.choices', 'response.body.output', 'response.choices'],
      model: ['response.body.model', 'response.model'],
      finish: ['response.body.incomplete_details.reason'],
      error: ['error', 'response.body.error'],
      tokens: ['body.usage.completion_tokens', 'body.usage.output_tokens', 'usage.completion_tokens'].map(
        (path) => `response.${path}`,
      ),
    },
    join: {
      key: 'custom_id',
      renames: [
        ['output', 'input'],
        ['results', 'requests'],
        ['responses', 'requests'],
      ],
      signs: ['custom_id', 'body'],
      lack: 'The problems are in the batch\'s input file. Put it beside this one, named with "input" for "output".',
    },
    model: ['response.body.model'],
  },
  {
    name: 'EvalScope predictions',
    signs: ['index', 'model_output.choices'],
    fields: evalScope('', 'sibling.'),
    join: { key: 'index', renames: [['predictions', 'reviews']], lack: 'The gold answers are in the reviews file.' },
  },
  {
    name: 'EvalScope reviews',
    signs: ['index', 'sample_score'],
    fields: evalScope('sibling.', ''),
    join: { key: 'index', renames: [['reviews', 'predictions']], lack: 'The model is named in the predictions file.' },
  },
  {
    name: 'Qwen2.5-Math',
    signs: ['gt', 'code'],
    fields: { ...USUAL_NAMES, response: ['code'], solution: ['gt_cot', 'solution'], answer: ['gt', 'answer'] },
    modelInPath: /.*\/outputs\/(.+)\/math_eval\//,
  },
  { name: 'ZeroEval', signs: ['session_id', 'generator', 'output'], fields: USUAL_NAMES, restore: unwrapZeroEval },
  { name: 'open-r1', signs: ['generations', 'finish_reasons'], fields: USUAL_NAMES },
  { name: 'CoT Lens', signs: ['format', 'problem'], fields: USUAL_NAMES },
  { name: 'chat messages', signs: ['messages'], fields: USUAL_NAMES },
  USUAL_FORMAT,
];

export function formatNamed(name: string): Format {
  return FORMATS.find((format) => format.name === name) ?? USUAL_FORMAT;
}

export function fits(row: Row, signs: string[]): boolean {
  return signs.every((sign) => sign.split('|').some((path) => valueAt(row, path) !== undefined));
}

export function holdsProblem(row: Row): boolean {
  const { problem = [], question = [] } = fieldFinder(USUAL_NAMES)(row);
  return [...problem, ...question].some(({ value }) => typeof value === 'string');
}

/** Inspect moves long strings into a table of the sample and leaves a reference. */
function withAttachments(record: TraceRecord, row: Row): TraceRecord {
  const table = row.attachments ?? valueAt(row, 'transcript.content');
  const restored = { ...record };
  for (const field of ['problem', 'reasoning', 'response'] as const) {
    const text = record[field]?.replace(
      /(?:attachment|tc):\/\/(\w+)/g,
      (link, key: string) => textAt(table, key) ?? link,
    );
    if (text !== undefined) restored[field] = text;
  }
  return restored;
}

/** ZeroEval asks for `{"reasoning": ..., "answer": ...}`. */
function unwrapZeroEval(record: TraceRecord): TraceRecord {
  const reply = parseJson(record.response ?? '');
  if (!isRow(reply) || typeof reply.reasoning !== 'string' || reply.answer === undefined) return record;
  return { ...record, reasoning: reply.reasoning, response: JSON.stringify({ answer: reply.answer }) };
}
