import { LETTERS, listedOptions } from '../../answer/options';
import type { TraceRecord } from '../../trace/record';
import { asOptions, type Options } from './options';
import { exactValue, type Found } from './path';
import type { Picker } from './picker';
import { asAnswer } from './scalars';
import { problemIn } from './texts';

type GoldFields = Pick<TraceRecord, 'answer' | 'alternatives' | 'options'>;

/** An object's gold answers and options. `text` is its JSON, and `firstIndex` what its file counts options from. */
export function pickGold(picker: Picker, solution: string | undefined, text: string, firstIndex = 0): GoldFields {
  const options = picker.pick('options', asOptions);
  const [gold, ...others] =
    picker.pick('answer', (value, found) => {
      // An option's text may be sentences, which would pass for a worked solution.
      if (typeof value === 'string' && options?.texts.includes(value.trim())) return [value.trim()];
      return value === solution ? undefined : targetsIn(found, text);
    }) ?? [];
  if (gold === undefined) return { options: options?.texts };
  // A JSON integer is an index even where an option reads the same, as in MMLU. A string is the option's text.
  const isIndex = picker.hits.answer!.some(({ value }) => [value].flat().some((one) => one === Number(gold)));
  const named = (target: string | number) =>
    (options && letterOf(target, options, isIndex ? firstIndex : null)) ?? target;
  return {
    answer: named(gold),
    alternatives: others.length > 0 ? others.map(named) : undefined,
    options: options?.texts ?? optionsInPrompt(picker, gold),
  };
}

function targetsIn(found: Found, text: string): (string | number)[] | undefined {
  const { value, path } = found;
  // A `label` of true or false is as likely a verdict.
  if (typeof value === 'boolean') return path.at(-1) === 'label' ? undefined : [String(value)];
  const targets = [exactValue(found, text)].flat().flatMap((one) => asAnswer(one) ?? []);
  return targets.length > 0 ? targets : undefined;
}

function letterOf(
  target: string | number,
  { texts, labels, areNumbers }: Options,
  firstIndex: number | null,
): string | undefined {
  if (labels.includes(String(target))) return LETTERS[labels.indexOf(String(target))];
  const isValue = firstIndex === null || (areNumbers && texts.includes(String(target)));
  const index = isValue ? -1 : Number(target) - firstIndex;
  return index < texts.length ? LETTERS[index] : undefined;
}

/** A harness may list the options only in the prompt that it builds around the problem. */
function optionsInPrompt({ hits }: Picker, gold: string | number): string[] | undefined {
  if (!/^\(?[A-J]\)?$/.test(String(gold))) return undefined;
  return hits.prompt?.map((found) => listedOptions(problemIn(found)?.value ?? '')).find(({ length }) => length > 0);
}
