import { randomInt } from 'node:crypto';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { Connection } from '../../evaluation/client/connection';
import { ModelClient } from '../../evaluation/client/model-client';
import type { Reply } from '../../evaluation/client/reply';
import { listJobs, promptOf, type Job } from '../../evaluation/jobs';
import type { Model } from '../../evaluation/plan';
import { fromGenerated, type Problem } from '../../evaluation/problems';
import { appendSingle, type Answer } from '../../evaluation/single';
import { generateProblems } from '../../problem/generator/generate';
import type { Sweep } from '../../problem/generator/settings';
import type { TraceRecord } from '../../trace/record';
import { withoutLinks } from '../log';
import type { SavedModel } from '../models/model-store';
import { pickModelOrPaste } from '../models/pick-models';
import { answered, askFor, withCancel } from '../models/questions';
import type { LiveTrace } from '../trace-view/trace-views';
import { currentProblem } from './current-problem';
import { sweepOf } from './generate-problems';
import { workspaceFolder } from './output-folder';
import { showStop } from './perform-run';
import type { Services } from './services';
import { planFromSettings } from './settings';

const title = 'Evaluate Problem';
const PASTED: Model = { name: 'pasted' };

export async function evaluateProblem(services: Services): Promise<void> {
  const problem = (await currentProblem(services)) ?? (await newProblem());
  const model = await pickModelOrPaste(services.models, `${title} ${problem.id}`);
  const job = await jobFor(problem, model === 'paste' ? PASTED : model);
  const live = await services.views.showLive(`${problem.id} ${job.series.model.name}`, toRecord(job));

  let answer: Answer | undefined;
  try {
    answer = model === 'paste' ? await askForPaste(job) : await stream(job, model, live, services);
  } finally {
    if (answer) live.finish(toRecord(job, answer.reply));
  }
  if (!answer) return;
  const file = vscode.Uri.joinPath(workspaceFolder() ?? services.storage, 'evaluated.results.jsonl');
  await appendSingle(file.fsPath, job, answer);
  void vscode.window
    .showInformationMessage(`Saved to ${basename(file.fsPath)}.`, 'Open Results')
    .then((choice) => choice && vscode.commands.executeCommand('cotLens.openResults', file));
}

export async function previewPrompt(services: Services): Promise<void> {
  const problem = (await currentProblem(services)) ?? firstOf(sweepOf([4], 1));
  await services.preview.show(promptOf(await jobFor(problem, PASTED)));
}

async function newProblem(): Promise<Problem> {
  const prompt = 'How many operations should a new problem need?';
  const sweep = await askFor({ title, prompt, value: '4' }, (text) => sweepOf([Number(text)], 1));
  const seed = randomInt(1_000_000);
  const problem = firstOf({ ...sweep, seed });
  return { ...problem, id: String(problem.id).replace(/\d+$/, `seed${seed}`) };
}

function firstOf(sweep: Sweep): Problem {
  const [generated] = generateProblems(sweep);
  return fromGenerated(generated!);
}

async function jobFor(problem: Problem, model: Model): Promise<Job> {
  // The user's shots are graph problems, which would only mislead on any other kind.
  const examples = problem.isGraph && problem.modulus ? undefined : { shots: 0, shotOps: [4] };
  const [job] = await listJobs(planFromSettings({ file: '' }, [model], examples), [problem]);
  return job!;
}

/** Undefined where no whole reply came. The view then says why, and keeps what did arrive. */
async function stream(job: Job, model: SavedModel, live: LiveTrace, services: Services): Promise<Answer | undefined> {
  const endpoint = await services.models.endpoint(model.baseUrl);
  const closed = new AbortController();
  const closing = live.onDidClose(() => closed.abort());
  let partial: Reply | undefined;
  const onProgress = (reply: Reply) => live.update(toRecord(job, (partial = reply)));
  try {
    const attempt = await withCancel(`Asking ${model.name}`, (cancelled, progress) => {
      const onNotice = (message: string) => progress.report({ message: withoutLinks(message) });
      const signal = AbortSignal.any([cancelled, closed.signal, services.shutdown]);
      return new ModelClient(new Connection(endpoint), job.series.request, {}, onNotice).ask(promptOf(job), {
        signal,
        onProgress,
      });
    });
    if ('reply' in attempt) return attempt;
    live.finish({ ...toRecord(job, partial), error: attempt.failure.message });
    void showStop(attempt.failure.message);
    return undefined;
  } catch (error) {
    live.finish({ ...toRecord(job, partial), error: 'Cancelled.' });
    throw error;
  } finally {
    closing.dispose();
  }
}

/** An input box would flatten the response to one line, so it comes from the clipboard. */
async function askForPaste(job: Job): Promise<Answer> {
  const paste = { label: '$(clippy) Use the response on the clipboard' };
  const copy = { label: '$(copy) Copy the prompt', description: 'to give to a model' };
  let placeHolder = "Copy the model's response, then come back here";
  for (;;) {
    const choice = await answered(
      vscode.window.showQuickPick([paste, copy], { title, placeHolder, ignoreFocusOut: true }),
    );
    if (choice === copy) {
      await vscode.env.clipboard.writeText(promptOf(job));
      placeHolder = "The prompt is copied. Now copy the model's response, then come back here";
      continue;
    }
    const response = (await vscode.env.clipboard.readText()).replaceAll('\r\n', '\n');
    if (response.trim() && response !== promptOf(job)) return { reply: { reasoning: '', response } };
    placeHolder = 'The clipboard holds no response yet';
  }
}

function toRecord(
  { problem: { id, op, modulus, problem, solution, answer }, series }: Job,
  reply?: Reply,
): TraceRecord {
  const { reasoning, response, finish, usage } = reply ?? {};
  const replied = { reasoning: reasoning || undefined, response, finish, tokens: usage?.completion_tokens };
  return { id, op, modulus, problem, solution, answer, model: series.model.name, ...replied };
}
