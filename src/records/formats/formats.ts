import { basename, dirname, join } from 'node:path';
import type { TraceRecord } from '../../trace/record';
import type { JsonObject } from '../containers/parse-object';
import { fieldFinder, type Candidates, type FieldFinder } from '../fields/field-finder';
import { valueAt } from '../fields/path';
import * as quirks from './quirks';
import { dataSetUnder, MODEL_IN_HEADER, USUAL_NAMES } from './usual-names';

export interface Format {
  name: string;
  /** An object is in this format if it has something at each of these paths. `|` separates alternatives. */
  signs: string[];
  fields: Candidates;
  /** Works out what no path can reach, which the paths then find under `derived`. */
  derive?: (object: JsonObject) => JsonObject;
  /** The keys of an object that each hold one model's result, which the paths then find under `column`. */
  columns?: (object: JsonObject) => string[];
  /** What the user is told of a format that leaves out the problems. */
  lack?: string;
  /** A sibling file holds the other half of each record, which the paths then find under `sibling`. */
  join?: Join;
  /** Another file of the run that holds the same traces. */
  twin?: (path: string) => string;
  /** A small JSON file beside this one that describes the run. */
  headerFile?: (path: string) => string;
  /** Where the header or, failing that, one of the first objects names the model. */
  model?: string[];
  /** Failing that, where the file's path names it. */
  modelInPath?: RegExp;
  /** Objects that agree at all of these paths are one record, written more than once. */
  identity?: string[];
  /** Undoes what the harness did to the text. */
  restore?: (record: TraceRecord, object: JsonObject) => TraceRecord;
}

export interface Join {
  key: string;
  /** Words to swap in the path, to get the sibling's. */
  renames: [from: string, to: string][];
  /** Failing that, the one file in the folder whose objects have these. */
  signs?: string[];
  /** What the user is told if there is no sibling. */
  lack: string;
}

const doc = dataSetUnder('doc');
const metadata = dataSetUnder('metadata');

const inColumn = (names: string[]): string[] => names.map((name) => `column.${name}`);
/** Beside a verdict, even a `solution` is the model's. */
const COLUMN = { response: inColumn([...USUAL_NAMES.response, 'solution']), verdict: inColumn(USUAL_NAMES.verdict) };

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

function batchInput(key: string, request: string): Join {
  return {
    key,
    renames: [
      ['output', 'input'],
      ['results', 'requests'],
      ['responses', 'requests'],
    ],
    signs: [key, request],
    lack: 'The problems are in the batch\'s input file. Put it beside this one, named with "input" for "output".',
  };
}

const VERL = { ...USUAL_NAMES, reward: ['score'] };

/** It copies the data set's columns, whatever their names, and may cut the thinking out of `generation`. */
const NEMO_SKILLS = {
  ...USUAL_NAMES,
  response: ['_full_generation', 'generation'],
  reasoning: ['reasoning_content'],
  answer: ['expected_answer'],
  verdict: ['symbolic_correct', 'is_correct'],
};

const GEMINI = {
  fields: {
    id: ['key'],
    prompt: ['request.contents[-1].parts', 'sibling.request.contents[-1].parts'],
    response: ['response.candidates'],
    model: ['response.modelVersion'],
    error: ['error', 'status', 'response.promptFeedback.blockReason'],
    tokens: ['derived.tokens'],
  },
  derive: quirks.geminiTokens,
  model: ['response.modelVersion'],
} satisfies Partial<Format>;

export const USUAL_FORMAT: Format = {
  name: 'JSON records',
  signs: [],
  fields: USUAL_NAMES,
  model: MODEL_IN_HEADER,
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
      finish: ['derived.finish'],
      tokens: ['output.usage.output_tokens', 'model_usage.*.output_tokens'],
      verdict: ['scores.*.value'],
    },
    derive: quirks.inspectLimit,
    model: ['eval.model', 'output.model'],
    restore: quirks.withAttachments,
  },
  {
    name: 'batch input',
    signs: ['custom_id', 'body|params.messages'],
    fields: { id: ['custom_id'], prompt: ['body.messages', 'body.input', 'body.prompt', 'params.messages'] },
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
    join: batchInput('custom_id', 'body'),
    model: ['response.body.model'],
  },
  {
    name: 'Anthropic batch',
    signs: ['custom_id', 'result.type'],
    fields: {
      id: ['custom_id'],
      prompt: ['sibling.params.messages'],
      response: ['result.message'],
      model: ['result.message.model'],
      error: ['result.error', 'derived.error'],
      tokens: ['result.message.usage.output_tokens'],
    },
    derive: quirks.anthropicEnding,
    join: batchInput('custom_id', 'params'),
    model: ['result.message.model'],
  },
  { name: 'Vertex AI batch', signs: ['request.contents', 'response|status'], ...GEMINI },
  { name: 'Gemini batch', signs: ['key', 'response.candidates|error'], ...GEMINI, join: batchInput('key', 'request') },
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
  {
    name: 'ZeroEval',
    signs: ['session_id', 'generator', 'output'],
    fields: USUAL_NAMES,
    restore: quirks.unwrapZeroEval,
  },
  { name: 'open-r1', signs: ['generations', 'finish_reasons'], fields: USUAL_NAMES },
  {
    name: 'lighteval',
    signs: ['doc.query', 'model_response'],
    fields: {
      id: ['doc.id'],
      prompt: ['doc.query', 'model_response.input'],
      response: ['model_response.text'],
      reasoning: ['model_response.reasonings'],
      solution: ['derived.worked'],
      answer: ['derived.gold'],
      verdict: ['metric.*'],
    },
    derive: quirks.lightevalGold,
    modelInPath: /.*\/details\/(.+)\/[^/]+\/details_[^/]+$/,
  },
  {
    name: 'HELM',
    signs: ['instance.input', 'request.model'],
    fields: {
      id: ['instance.id'],
      sample: ['train_trial_index'],
      problem: ['instance.input.text'],
      prompt: ['request.prompt'],
      response: ['result.completions'],
      solution: ['derived.solution'],
      answer: ['derived.gold'],
      options: ['output_mapping'],
      model: ['request.model'],
      error: ['result.error'],
    },
    derive: quirks.helmGold,
  },
  {
    name: 'promptfoo',
    signs: ['provider.id', 'prompt.raw', 'success'],
    fields: {
      ...dataSetUnder('vars'),
      id: ['vars.id', 'testIdx'],
      prompt: ['prompt.raw'],
      response: ['derived.output', 'response.output'],
      model: ['provider.label', 'provider.id'],
      setting: ['derived.setting'],
      finish: ['response.finishReason'],
      error: ['response.error', 'derived.error'],
      tokens: ['response.tokenUsage.completion'],
      verdict: ['derived.verdict'],
    },
    derive: quirks.promptfooOutcome,
    restore: quirks.splitPromptfooThinking,
  },
  {
    name: 'OpenCompass predictions',
    signs: ['origin_prompt', 'prediction'],
    fields: USUAL_NAMES,
    twin: (path) => join(path, '../../../results', basename(dirname(path)), basename(path)),
    modelInPath: /.*\/predictions\/([^/]+)\/[^/]+$/,
  },
  {
    name: 'OpenCompass results',
    signs: ['origin_prediction', 'references'],
    fields: { ...USUAL_NAMES, response: ['origin_prediction'] },
    modelInPath: /.*\/results\/([^/]+)\/[^/]+$/,
  },
  {
    name: 'MathArena',
    signs: ['gold_answer', 'pass_at_1', 'messages'],
    fields: { ...USUAL_NAMES, tokens: ['derived.tokens'] },
    derive: quirks.matharenaTokens,
    modelInPath: /.*\/outputs\/.+\/([^/]+)\/\d+\.json$/,
  },
  {
    name: 'GSM-Infinite',
    signs: ['replies', 'solution', 'template'],
    fields: USUAL_NAMES,
    lack: 'Its runner leaves out the problems, so traces are graded against the worked solutions alone.',
  },
  { name: 'verl', signs: ['input', 'output', 'score', 'step'], fields: VERL },
  { name: 'NeMo-Skills', signs: ['generation', 'expected_answer'], fields: NEMO_SKILLS },
  { name: 'LLaMA-Factory', signs: ['prompt', 'predict', 'label'], fields: USUAL_NAMES },
  {
    name: 'a column for each model',
    signs: [],
    columns: gradedColumns,
    fields: { ...USUAL_NAMES, ...COLUMN },
  },
  { name: 'CoT Lens', signs: ['format', 'problem'], fields: USUAL_NAMES },
  { name: 'chat messages', signs: ['messages'], fields: USUAL_NAMES },
  USUAL_FORMAT,
];

export function formatNamed(name: string): Format {
  return FORMATS.find((format) => format.name === name) ?? USUAL_FORMAT;
}

export function fits(object: JsonObject, signs: string[]): boolean {
  return signs.every((sign) => sign.split('|').some((path) => valueAt(object, path) !== undefined));
}

export function fitsFormat(object: JsonObject, { signs, columns }: Format): boolean {
  return fits(object, signs) && (!columns || columns(object).length > 1);
}

/** Whether an object is a harness's, which keeps its fields under names of its own. */
export function fitsHarness(object: JsonObject): boolean {
  return FORMATS.some((format) => format.fields !== USUAL_NAMES && !format.columns && fitsFormat(object, format));
}

let usualFinder: FieldFinder | undefined;
let findInColumn: FieldFinder | undefined;

/** What an object has under the usual names. */
export const findUsual: FieldFinder = (object) => (usualFinder ??= fieldFinder(USUAL_NAMES))(object);

/** Which texts an object has under a usual name. */
export function usualTextsIn(object: JsonObject): Record<'problem' | 'prompt' | 'response', boolean> {
  const { problem = [], question = [], prompt = [], response = [] } = findUsual(object);
  return {
    problem: [...problem, ...question].some(({ value }) => typeof value === 'string'),
    prompt: prompt.some(({ value }) => value !== null),
    response: response.some(({ value }) => value !== null),
  };
}

function gradedColumns(object: JsonObject): string[] {
  return Object.keys(object).filter((key) => {
    const { response, verdict } = (findInColumn ??= fieldFinder(COLUMN))({ column: object[key] });
    return response && verdict;
  });
}
