import { formatCount, plural } from '../report/format';
import { fingerprint } from './fingerprint';
import { labelOf, type Model } from './model';
import { paced } from './pace';
import type { Plan } from './plan';
import type { Problem } from './problems';
import { describePrompt, promptWriter, type PromptSettings } from './prompt';
import { describeSampling, toRequest, withoutTemperature, type RequestSettings, type Sampling } from './sampling';

/** One model with one prompt setting. */
export interface Series {
  model: Model;
  setting: string;
  promptSettings: PromptSettings;
  sampling: Sampling;
  request: RequestSettings;
  writePrompt: (problem: Problem) => string;
}

/** One request to make. */
export interface Job {
  /** The same wherever the same thing is asked, even of a server that has moved, so it tells what a file has done. */
  key: string;
  problem: Problem;
  series: Series;
  sample: number;
  promptLength: number;
}

/** Measured with o200k_base on generated prompts, whose rare names split into more tokens than ordinary English does. */
const CHARACTERS_PER_TOKEN = 3.4;

/** Every job is held in memory, at some hundreds of bytes each. */
const MOST_JOBS = 5_000_000;

/** A problem's jobs are neighbours, so that the series of a run that is cut short can still be compared. */
export async function listJobs(plan: Omit<Plan, 'source'>, problems: Problem[], signal?: AbortSignal): Promise<Job[]> {
  const count = problems.length * plan.prompts.length * plan.models.length * plan.samples;
  if (count > MOST_JOBS)
    throw new RangeError(`That is ${plural(count, 'reply')}, and the limit for one run is ${formatCount(MOST_JOBS)}.`);
  const allSeries = plan.prompts.flatMap((promptSettings) => {
    const writePrompt = promptWriter(promptSettings, problems);
    const setting = describeSetting(promptSettings, plan.sampling);
    return plan.models.map((model): Series => ({
      model,
      setting,
      promptSettings,
      sampling: plan.sampling,
      request: toRequest(model.name, plan.sampling),
      writePrompt,
    }));
  });
  const jobs = new Map<string, Job>();
  for await (const problem of paced(problems, signal)) {
    for (const series of allSeries) {
      const prompt = series.writePrompt(problem);
      const question = fingerprint(problem.id, prompt, series.request, ...ownLabel(series.model));
      for (let sample = 0; sample < plan.samples; sample++) {
        const key = `${question}-${sample}`;
        jobs.set(key, { key, problem, series, sample, promptLength: prompt.length });
      }
    }
  }
  return [...jobs.values()];
}

/** Empty for a model that goes by its name, as every model did when the first keys were written. */
function ownLabel(model: Model): string[] {
  return labelOf(model) === model.name ? [] : [labelOf(model)];
}

/** A model that rejects the temperature samples at its own, and so makes another series. */
export function settingAsSent({ setting, promptSettings, sampling }: Series, request: RequestSettings): string {
  return 'temperature' in request ? setting : describeSetting(promptSettings, withoutTemperature(sampling));
}

function describeSetting(promptSettings: PromptSettings, sampling: Sampling): string {
  return [...describePrompt(promptSettings), ...describeSampling(sampling)].join(', ');
}

export function belongsTo(jobs: Job[]): (key: string) => boolean {
  const keys = new Set(jobs.map(({ key }) => key));
  return (key) => keys.has(key);
}

/** The same job as a further sample. */
export function nextSample(job: Job): Job {
  return { ...job, key: job.key.replace(/\d+$/, String(job.sample + 1)), sample: job.sample + 1 };
}

export function promptOf({ series, problem }: Job): string {
  return series.writePrompt(problem);
}

/** Such as "20 requests, about 12,000 prompt tokens and at most 10,240 reply tokens". */
export function describeCost(jobs: Job[], { sampling }: Plan): string {
  const tokens = jobs.reduce((length, job) => length + job.promptLength, 0) / CHARACTERS_PER_TOKEN;
  const prompts = `about ${tokens.toLocaleString('en', { maximumSignificantDigits: 2 })} prompt tokens`;
  const replies = sampling.maxTokens
    ? `at most ${formatCount(sampling.maxTokens * jobs.length)} reply tokens`
    : 'no limit on reply tokens';
  return `${plural(jobs.length, 'request')}, ${prompts} and ${replies}`;
}

export function describeSaved(done: number, total: number, fileName: string): string {
  return `${formatCount(done)} of ${plural(total, 'reply')} ${done === 1 || total === 1 ? 'is' : 'are'} in ${fileName}.`;
}
