import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Plan } from '../evaluation/plan';
import { PRESETS, type Preset, type PresetName } from '../evaluation/presets';
import { parseOps, STUDY_SWEEP } from '../problem/generator/settings';
import type { ModulusChoice } from '../problem/modulus';
import type { FieldMapping } from '../records/source';
import { addField, parseModulus, wholeNumber } from './option-values';

export interface PlanOptions {
  model: string[];
  label?: string[];
  preset?: PresetName;
  seed: number;
  modulus?: ModulusChoice;
  field?: FieldMapping;
  shots?: number;
  shotOp?: string;
  template?: string;
  temperature: number | 'default';
  maxTokens?: number;
  reasoningEffort?: string;
  extraBody?: unknown;
  samples: number;
}

/** The fields of a plan that are not spelled as their options are. */
const OPTION_OF_FIELD: Record<string, string> = { models: '--model', name: '--model', prompts: '--shot-op' };

/** The options that decide what is asked, which `run` and `batch write` share. */
export function withPlanOptions(command: Command): Command {
  return command
    .argument('[problems]', 'a file of problems, in any format that analyze reads')
    .addOption(new Option('--preset <name>', 'generate the problems, in place of a file').choices(Object.keys(PRESETS)))
    .requiredOption('--model <name>', 'the model to ask; may be repeated', collect)
    .option('--label <name>', 'what the results call it, in place of its name; one for each --model', collect)
    .option('--shots <n>', "worked examples in the prompt (default: the preset's, else 0)", wholeNumber(0))
    .option('--shot-op <list>', "the examples' op; several make a series each (default: the preset's, else 4)")
    .option(
      '--template <file>',
      'your own prompt, with {{problem}}, and perhaps {{instructions}}, {{examples}}, {{modulus}}',
    )
    .option('--temperature <t>', 'a number, or "default" to send none', parseTemperature, 0)
    .option('--max-tokens <n>', 'the most tokens in a reply, reasoning included', wholeNumber(1))
    .option('--reasoning-effort <level>', 'such as low, medium or high')
    .option('--extra-body <json>', 'more fields for each request, such as {"enable_thinking":false}', parseJson)
    .option('--samples <n>', 'replies to each problem', wholeNumber(1), 1)
    .option('--seed <n>', "draws the examples and a preset's problems", wholeNumber(), STUDY_SWEEP.seed)
    .option('--field <name=path>', 'where a field of the file is, as in problem=doc.text; repeatable', addField)
    .option(
      '--modulus <n|none>',
      "for a preset's problems, or where a file's do not say; none is plain arithmetic",
      parseModulus,
    );
}

export async function toPlan(file: string | undefined, options: PlanOptions, baseUrl?: string): Promise<Plan> {
  const { seed, modulus, temperature, maxTokens, reasoningEffort, extraBody, samples } = options;
  const preset: Preset | undefined = options.preset && PRESETS[options.preset];
  if ((file === undefined) === (preset === undefined)) throw new Error('Give either a problems file or --preset.');
  if (preset && modulus === 'none') throw new Error('Generated problems always have a modulus. Give a number.');
  const shots = options.shots ?? preset?.examples?.shots ?? 0;
  if (options.shotOp !== undefined && shots === 0) throw new Error('--shot-op needs --shots.');
  const shotOps = options.shotOp === undefined ? (preset?.examples?.shotOps ?? [4]) : parseOps(options.shotOp);
  const template = options.template && new TextDecoder().decode(await readFile(options.template));
  if (options.label && options.label.length !== options.model.length)
    throw new Error('Give one --label for each --model.');
  const { checkPlan } = await import('../evaluation/plan');
  const plan = {
    source: preset
      ? { seed, modulus: modulus ?? STUDY_SWEEP.modulus, ops: preset.ops, perOp: preset.perOp }
      : { file: resolve(file!), modulus, fields: options.field },
    models: options.model.map((name, index) => ({ name, label: options.label?.[index], baseUrl })),
    prompts: shotOps.map((shotOp) => ({ shots, shotOp, seed, template })),
    sampling: {
      temperature: temperature === 'default' ? undefined : temperature,
      maxTokens,
      reasoningEffort,
      extraBody,
    },
    samples,
  };
  return checkPlan(plan, toOption);
}

function toOption(field: string): string {
  return OPTION_OF_FIELD[field] ?? `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function collect(value: string, values: string[] = []): string[] {
  return [...values, value];
}

function parseTemperature(text: string): number | 'default' {
  if (text === 'default') return text;
  if (text.trim() && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 up, or "default".');
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Give a JSON object.');
  }
}
