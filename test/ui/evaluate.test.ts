import assert from 'node:assert/strict';
import type { ServerResponse } from 'node:http';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readProblem } from '../../src/problem/reader/read-problem';
import { writeSolution } from '../../src/problem/writer';
import { eventually } from '../support/eventually';
import { chunk, json, ModelServer, saying, sendEvents, streaming } from '../support/model-server';
import { ResultsBrowser } from '../support/results-browser';
import { readRows } from '../support/rows';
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

  const rows = (name: string) => readRows(join(vs.workspace, name));
  const editorText = (text: string | RegExp) => vs.page.locator('.view-lines').getByText(text).first();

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

  it('ties the saved trace to its file, so that it comes back after a reload', async () => {
    await vs.showsTrace('evaluated.results.jsonl #1');
    await eventually(async () => assert.equal(await vs.page.getByRole('tab', { name: /\.cot/ }).count(), 1));
    await vs.reload();
    await editorText(/^Correct/).click();
  });

  it("takes a pasted response to the open trace's problem", async () => {
    await vs.page.evaluate('navigator.clipboard.writeText("I guess.\\nThe answer is 4.")');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.pick(/Paste a response/);
    await vs.pick(/Use the response on the clipboard/);
    await vs.showsTrace('evaluated.results.jsonl #2');
    const [first, pasted] = rows('evaluated.results.jsonl');
    assert.deepEqual(
      [pasted.problem, pasted.model, pasted.response],
      [first.problem, 'pasted', 'I guess.\nThe answer is 4.'],
    );
  });

  it('shows a clipboard that is no response before it saves it, and saves after a line added by hand', async () => {
    appendFileSync(join(vs.workspace, 'evaluated.results.jsonl'), '{"problem":"What is 1 + 1?","response":"2"}');
    await vs.page.evaluate('navigator.clipboard.writeText("TOKEN=a1b2c3")');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.pick(/Paste a response/);
    await vs.pick(/Use the response on the clipboard/);
    await vs.decide(/does not look like a response.*TOKEN=a1b2c3/, 'Cancel');
    await vs.page.evaluate('navigator.clipboard.writeText("Seven, I think.")');
    await vs.pick(/Use the response on the clipboard/);
    await vs.decide('Seven, I think.', 'Save It');
    await vs.showsTrace('evaluated.results.jsonl #4');
    assert.deepEqual(
      rows('evaluated.results.jsonl')
        .slice(2)
        .map(({ response }) => response),
      ['2', 'Seven, I think.'],
    );
  });

  it('generates problems, and previews the prompt for the one at the cursor', async () => {
    await vs.runCommand('CoT Lens: Generate Problems');
    await vs.answer(/How many operations/, '2,4');
    await vs.answer(/How many problems/, '2');
    await vs.activeTab('problems.jsonl #1').waitFor();
    await vs.wasNotified('Wrote 4 problems');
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
    await vs.decide(/Send 20 requests, about [\d,]+ prompt tokens/, 'Run');
    await vs.activeTab('quick.small.results.jsonl').waitFor();
    await eventually(() => assert.equal(server.received.length - before, 6));
    await vs.activeTab(/quick\.small\.results\.jsonl #/).waitFor();
    await vs.wasNotified('5 of 20', 'Cancel');
    await vs.wasNotified('5 of 20 replies are in');

    reply = solving;
    await vs.runCommand('CoT Lens: Resume Evaluation');
    await vs.decide('Send 15 requests', 'Run');
    await vs.wasNotified('20 of 20 replies are in');
    assert.equal(new Set(rows('quick.small.results.jsonl').map(({ id }) => id)).size, 20);
    assert.ok(!existsSync(join(vs.workspace, 'quick.small.results.jsonl.run.json')));
    assert.ok(!readFileSync(join(vs.workspace, 'quick.small.results.jsonl'), 'utf8').includes(KEY));
  });

  it("does not resume a plan that names a server which is not the user's", async () => {
    const other = await ModelServer.start();
    const models = [{ name: 'theirs', baseUrl: other.baseUrl }];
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
      await vs.wasNotified('add it with Add Model first');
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
    await vs.wasNotified('Added large');
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Run Evaluation');
    await vs.pick(/problems\.jsonl/);
    await vs.pick('small');
    await vs.page.getByRole('button', { name: 'OK', exact: true }).click();
    await vs.decide('Send 8 requests', 'Preview Prompt');
    await vs.page.getByRole('button', { name: 'Run the Previewed Evaluation' }).waitFor();
    await vs.page.locator('.codelens-decoration a', { hasText: 'Run: Send 8 requests' }).click();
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
    await vs.showsTrace('evaluated.results.jsonl #5');
    const saved = rows('evaluated.results.jsonl').at(-1);
    assert.deepEqual([saved.problem, saved.modulus], [problem, 10]);
    assert.match(saved.response, new RegExp(`The answer is ${answer}`));
  });

  it('shows a selection that is no problem before it sends it', async () => {
    const before = server.received.length;
    writeFileSync(join(vs.workspace, 'word.txt'), 'import');
    await vs.openFile('word.txt');
    await vs.runCommand('Select All');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.decide(/does not look like a problem.*import/, 'Use a New Problem');
    await vs.answer(/How many operations/, '2');
    await vs.pick('large');
    await vs.showsTrace('evaluated.results.jsonl #6');
    assert.deepEqual(
      server.received.slice(before).map(({ prompt }) => /\bimport\b/.test(prompt)),
      [false],
    );
  });

  it('takes the problem of a line that holds nothing else', async () => {
    writeFileSync(join(vs.workspace, 'bare.jsonl'), '{"problem": "What is 19 times 21?"}\n');
    await vs.runCommand('View: Close All Editors');
    await vs.openFile('bare.jsonl');
    await vs.runCommand('CoT Lens: Preview Prompt');
    await editorText(/^What\sis\s19\stimes\s21/).waitFor();
  });

  it('stays with the problem of the prompt that is open', async () => {
    await vs.closeAllEditors();
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Preview Prompt');
    await editorText(/modulo\s10/).click();
    await vs.runCommand('CoT Lens: Preview Prompt');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.pick('large');
    await vs.showsTrace('evaluated.results.jsonl #7');
    assert.equal(rows('evaluated.results.jsonl').at(-1).problem, rows('problems.jsonl')[0].problem);
  });

  async function setKey(key: string): Promise<void> {
    await vs.runCommand('CoT Lens: Manage Models');
    await vs.pick('small');
    await vs.pick(/Set the API key/);
    await vs.answer(/Leave it empty/, key);
  }

  it('replaces a key, says what to do when the server refuses it, and then goes on', async () => {
    await setKey('another-key');
    await vs.wasNotified(`Key saved for ${server.baseUrl}.`);
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.pick('small');
    await eventually(() => assert.equal(server.received.at(-1)!.headers.authorization, 'Bearer another-key'));
    await vs.wasNotified('refused the API key', 'Replace Key');
    await vs.answer(/Leave it empty/, KEY);
    await vs.wasNotified('Key saved for', 'Try Again');
    await vs.showsTrace('evaluated.results.jsonl #8');
  });

  it('asks before it deletes a key, and resumes a run that stopped for the lack of one', async () => {
    await setKey('');
    await vs.decide('Delete the key for', 'Delete Key');
    await vs.wasNotified('No key is sent to');
    await vs.openFile('problems.jsonl');
    await vs.runCommand('CoT Lens: Run Evaluation');
    await vs.pick(/problems\.jsonl/);
    await vs.page.getByPlaceholder('Which models?').waitFor();
    await vs.page.getByRole('button', { name: 'OK', exact: true }).click();
    await vs.decide('Send 4 requests', 'Run');
    await vs.wasNotified('needs an API key');
    await setKey(KEY);
    await vs.wasNotified('Key saved for', 'Resume');
    await vs.decide('Send 4 requests', 'Run');
    await vs.wasNotified('4 of 4 replies are in');
  });

  it('says where a reply is saved while no folder is open, and opens it there', async () => {
    await vs.page.goto(new URL('/?ew=true', vs.page.url()).href);
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.answer(/How many operations/, '2');
    await vs.pick('small');
    await vs.showsTrace('evaluated.results.jsonl #1');
    await vs.wasNotified(
      /Saved to \/.*globalStorage.*evaluated\.results\.jsonl, since no folder is open/,
      'Open Results',
    );
    await new ResultsBrowser(vs.webview).lists('1 trace');
  });
});
