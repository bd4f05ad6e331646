import assert from 'node:assert/strict';
import type { ServerResponse } from 'node:http';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readProblem } from '../../src/problem/reader/read-problem';
import { writeSolution } from '../../src/problem/writer';
import { eventually } from '../support/eventually';
import { chunk, json, ModelServer, saying, sendEvents, streaming } from '../support/model-server';
import { Workbench } from '../support/workbench';

const KEY = 'test-key-123';
const solve = (prompt: string) => writeSolution(readProblem(prompt).graph!);

/** One user's way from an empty folder onwards, so each test builds on the one before. */
describe('evaluating', () => {
  let server: ModelServer;
  let vs: Workbench;
  let reply: (response: ServerResponse, prompt: string) => void;
  const solving: typeof reply = (response, prompt) => saying(solve(prompt))(response);

  before(async () => {
    server = await ModelServer.start((response, { path, headers, prompt }) => {
      if (headers.authorization !== `Bearer ${KEY}`) json(401, { error: { message: 'Wrong key' } })(response);
      else if (path.endsWith('/models')) json(200, { data: [{ id: 'large' }, { id: 'small' }] })(response);
      else reply(response, prompt);
    });
    vs = await Workbench.launch({ settings: { 'cotLens.evaluation.concurrency': 1 } });
    await vs.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  });
  beforeEach(() => (reply = solving));
  after(() => Promise.all([vs?.close(), server.close()]));

  const rows = (name: string) =>
    readFileSync(join(vs.workspace, name), 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  const editorText = (text: string | RegExp) => vs.page.locator('.view-lines').getByText(text).first();
  const press = (name: string) => vs.page.getByRole('button', { name, exact: true }).first().click();

  it('leads from an empty folder to a model, and highlights its reply as it arrives', async () => {
    const asked = new Promise<[ServerResponse, string]>((resolve) => (reply = (...request) => resolve(request)));
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.answer(/How many operations/, '3');
    await vs.pick(/Add a model/);
    await vs.pick('vLLM');
    await vs.answer(/base URL/, server.baseUrl);
    await vs.answer(/needs a key/, KEY);
    await vs.pick('small');

    const [response, prompt] = await asked;
    const [first, ...rest] = solve(prompt).split(/(?<=\n)/);
    sendEvents(response, chunk({ content: first }));
    await editorText(/Define/).waitFor();
    await vs.page.locator('.view-overlays [class*="TextEditorDecorationType"]').first().waitFor();
    streaming(chunk({ content: rest.join('') }, 'stop'))(response);
    await vs.wasNotified('Saved to evaluated.results.jsonl');
    const [saved] = rows('evaluated.results.jsonl');
    assert.deepEqual([saved.op, saved.model, saved.response], [3, 'small', solve(prompt)]);
  });

  it("takes a pasted response to the open trace's problem", async () => {
    await vs.page.evaluate('navigator.clipboard.writeText("I guess.\\nThe answer is 4.")');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.pick(/Paste a response/);
    await vs.pick(/Use the response on the clipboard/);
    await eventually(() => {
      const [first, pasted] = rows('evaluated.results.jsonl');
      assert.deepEqual(
        [pasted.problem, pasted.model, pasted.response],
        [first.problem, 'pasted', 'I guess.\nThe answer is 4.'],
      );
    });
  });

  it('generates problems, and previews the prompt for the one at the cursor', async () => {
    await vs.runCommand('CoT Lens: Generate Problems');
    await vs.answer(/How many operations/, '2,4');
    await vs.answer(/How many problems/, '2');
    await vs.notification('Wrote 4 problems').waitFor();
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Preview Prompt');
    await editorText(/modulo\s10/).waitFor();
    const owner = /does (\w+) have/.exec(rows('problems.jsonl')[0].problem)![1]!;
    await vs.page.locator('.monaco-editor[data-uri^="cotlens-prompt:"]').getByText(owner).first().waitFor();
  });

  it('runs a preset into the results browser, cancels, and resumes', async () => {
    const before = server.received.length;
    reply = (...request) => server.received.length - before <= 5 && solving(...request);
    await vs.runCommand('CoT Lens: Run Evaluation');
    await vs.pick('Quick');
    await vs.page.getByText(/Send 20 requests, about [\d,]+ prompt tokens/).waitFor();
    await press('Run');
    await vs.activeTab('quick.small.results.jsonl').waitFor();
    await eventually(() => assert.equal(server.received.length - before, 6));
    await vs.notification('5 of 20').getByRole('button', { name: 'Cancel' }).click();
    await vs.notification('5 of 20 replies are in').waitFor();

    reply = solving;
    await vs.runCommand('CoT Lens: Resume Evaluation');
    await vs.page.getByText(/Send 15 requests/).waitFor();
    await press('Run');
    await vs.notification('20 of 20 replies are in').waitFor();
    await vs.activeTab(/results\.jsonl #/).waitFor();
    assert.equal(new Set(rows('quick.small.results.jsonl').map(({ id }) => id)).size, 20);
    assert.ok(!existsSync(join(vs.workspace, 'quick.small.results.jsonl.run.json')));
    assert.ok(!readFileSync(join(vs.workspace, 'quick.small.results.jsonl'), 'utf8').includes(KEY));
  });

  it("does not resume a plan that names a server which is not the user's", async () => {
    const other = await ModelServer.start();
    const models = [{ name: 'small', baseUrl: other.baseUrl }];
    const plan = {
      source: { file: 'problems.jsonl' },
      models,
      prompts: [{ shots: 0, shotOp: 4, seed: 1 }],
      sampling: {},
      samples: 1,
    };
    writeFileSync(join(vs.workspace, 'theirs.results.jsonl.run.json'), JSON.stringify(plan));
    try {
      await vs.runCommand('CoT Lens: Resume Evaluation');
      await vs.notification('add it with Add Model first').waitFor();
      assert.equal(other.received.length, 0);
    } finally {
      await other.close();
    }
  });

  it('runs a problems file on two models, after a look at the prompt', async () => {
    await vs.runCommand('CoT Lens: Add Model');
    await vs.pick(/Another OpenAI-compatible/);
    await vs.answer(/base URL/, server.baseUrl);
    await vs.pick('large');
    await vs.notification('Added large').waitFor();
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Run Evaluation');
    await vs.pick(/problems\.jsonl/);
    await vs.pick('small');
    await press('OK');
    await press('Preview Prompt');
    await vs.notification('Send 8 requests').getByRole('button', { name: 'Run' }).click();
    await vs.activeTab(/2-models\.results\.jsonl #/).waitFor();
    await vs.wasNotified('8 of 8 replies are in');
    const models = rows('problems.2-models.results.jsonl').map(({ model }) => model);
    assert.deepEqual(new Set(models), new Set(['large', 'small']));
  });

  it('evaluates selected text, and asks for the modulus that it lacks', async () => {
    const { problem, answer } = rows('problems.jsonl')[3];
    writeFileSync(join(vs.workspace, 'note.txt'), problem);
    await vs.openFile('note.txt');
    await vs.runCommand('Select All');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.answer(/needs a modulus/, '10');
    await vs.pick('large');
    await eventually(() => {
      const saved = rows('evaluated.results.jsonl').at(-1);
      assert.deepEqual([saved.problem, saved.modulus], [problem, 10]);
      assert.match(saved.response, new RegExp(`The answer is ${answer}`));
    });
  });

  it('replaces a key, and says what to do when the server refuses it', async () => {
    await vs.runCommand('CoT Lens: Manage Models');
    await vs.pick('small');
    await vs.pick(/Set the API key/);
    await vs.answer(/Leave it empty/, 'another-key');
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.pick('small');
    await vs.notification('refused the API key').waitFor();
    assert.equal(server.received.at(-1)!.headers.authorization, 'Bearer another-key');
  });
});
