import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inTurn, json, ModelServer, saying, type Responder } from '../support/model-server';
import { PROXIED_HOST, Proxy } from '../support/proxy';
import { readRows, writeRows } from '../support/rows';
import { Workbench } from '../support/workbench';

const sums = (...numbers: number[]) => numbers.map((number) => ({ problem: `What is ${number} + 1?` }));
const ok = saying('The answer is 3.');

/** One user with a model of one name on two servers, so each test builds on the one before. */
describe('running on several servers', () => {
  let near: ModelServer;
  let far: ModelServer;
  let proxy: Proxy;
  let vs: Workbench;
  let reply: Responder;
  const farUrl = `http://${PROXIED_HOST}/v1`;
  const path = (name: string) => join(vs.workspace, name);

  before(async () => {
    const respond: Responder = (response, request, count) => {
      if (request.path === '/v1/models') json(200, { data: [{ id: 'twin' }] })(response);
      else if (request.path.startsWith('/v1/')) reply(response, request, count);
      else json(200, '<!doctype html>', { 'content-type': 'text/html' })(response);
    };
    [near, far] = await Promise.all([ModelServer.start(respond), ModelServer.start(respond)]);
    proxy = await Proxy.start(far.port);
    vs = await Workbench.launch({
      settings: {
        'http.proxy': `http://me:secret@${proxy.host}`,
        'files.autoSave': 'off',
        'cotLens.evaluation.concurrency': 1,
      },
    });
    writeRows(path('sums.jsonl'), sums(1, 2));
  });
  beforeEach(() => (reply = ok));
  after(() => Promise.all([vs?.close(), near.close(), far.close(), proxy.close()]));

  async function startAdding(url: string): Promise<void> {
    await vs.runCommand('CoT Lens: Add Model');
    await vs.pick(/Another OpenAI-compatible/);
    await vs.answer(/base URL/, url);
  }

  async function remove(label: string, button = 'Remove'): Promise<void> {
    await vs.runCommand('CoT Lens: Manage Models');
    await vs.pick(label);
    await vs.pick(/Remove/);
    await vs.decide(`Remove ${label}?`, button);
    if (button === 'Remove') await vs.wasNotified(`Removed ${label}.`);
  }

  async function startRun(): Promise<void> {
    await vs.runCommand('CoT Lens: Run Evaluation');
    await vs.pick(/sums\.jsonl/);
  }

  async function openSums(): Promise<void> {
    await vs.closeAllEditors();
    await vs.openFile('sums.jsonl');
  }

  /** The browser opens a trace by itself, which would take the focus from the next step. */
  async function finishRun(requests: string, outcome: string): Promise<void> {
    await vs.decide(`Send ${requests}`, 'Run');
    await vs.activeTab(/ #\d/).waitFor();
    await vs.wasNotified(outcome);
  }

  async function evaluateNewProblem(): Promise<void> {
    await vs.closeAllEditors();
    await vs.runCommand('CoT Lens: Evaluate Problem');
    await vs.answer(/How many operations/, '2');
    await vs.pick('other');
  }

  it('does not take a web page for a server', async () => {
    await startAdding(near.baseUrl.replace('/v1', ''));
    await vs.page.getByText('sent a web page').waitFor();
    assert.equal(await vs.page.getByText("Type the model's name").count(), 0);
    await vs.pick(/Change the URL/);
    await vs.answer(/base URL/, near.baseUrl);
    await vs.wasNotified('Added twin');
  });

  it('sends the unsaved edits of a problems file', async () => {
    await openSums();
    await vs.page.locator('.view-lines').click();
    await vs.page.keyboard.insertText(JSON.stringify(sums(3)[0]));
    await vs.page.locator('.tab.dirty').waitFor();
    await startRun();
    await vs.decide('Save sums.jsonl first?', 'Save');
    await finishRun('3 requests', '3 of 3 replies are in sums.twin.results.jsonl');
    assert.match(near.received.at(-1)!.prompt, /What is 3 \+ 1/);
  });

  it("asks for a name for a second server's model of that name, and reaches it by the editor's proxy", async () => {
    await startAdding(farUrl);
    await vs.answer(/Another server has a model called twin/, 'far twin');
    await vs.wasNotified('Added far twin');
    await openSums();
    await startRun();
    await vs.page.getByPlaceholder('Which models?').waitFor();
    await vs.page.getByRole('button', { name: 'OK', exact: true }).click();
    await finishRun('3 requests', '3 of 3 replies are in sums.far-twin.results.jsonl');
    const [{ model, request, endpoint }] = readRows(path('sums.far-twin.results.jsonl'));
    assert.deepEqual([model, request.model, endpoint], ['far twin', 'twin', farUrl]);
    assert.equal(proxy.seen.filter((line) => line.includes('/chat/completions')).length, 3);
  });

  it('removes a model only once that is confirmed', async () => {
    await remove('twin', 'Cancel');
    await remove('twin');
  });

  it("asks before another server's model goes on in a file, and keeps the two apart", async () => {
    await vs.runCommand('CoT Lens: Manage Models');
    await vs.pick('far twin');
    await vs.pick(/Rename/);
    await vs.answer(/What should results call/, 'twin');
    await vs.wasNotified('now called twin');
    await openSums();
    await startRun();
    await vs.decide(`Is twin at ${farUrl} the same model`, 'Keep Apart');
    await vs.answer(/Another server has a model called twin/, 'other');
    await finishRun('3 requests', '3 of 3 replies are in sums.other.results.jsonl');
  });

  it('resumes a file of any name on another server, after a problem was added at the top', async () => {
    writeFileSync(path('out.jsonl'), readFileSync(path('sums.twin.results.jsonl')));
    const plan = {
      source: { file: 'sums.jsonl' },
      prompts: [{ shots: 0, shotOp: 4, seed: 1 }],
      sampling: { temperature: 0 },
      samples: 1,
    };
    writeFileSync(
      path('out.jsonl.run.json'),
      JSON.stringify({ ...plan, models: [{ name: 'twin', baseUrl: near.baseUrl }] }),
    );
    writeFileSync(path('batch.jsonl.run.json'), JSON.stringify({ ...plan, models: [{ name: 'twin' }] }));
    await vs.closeAllEditors();

    writeRows(path('sums.jsonl'), sums(1, 2));
    await vs.runCommand('CoT Lens: Resume Evaluation');
    await vs.decide(`Resume on ${farUrl}?`, 'Same Model');
    await vs.wasNotified('out.jsonl holds another run: on line 3, problem 2 is not among these problems');

    writeRows(path('sums.jsonl'), sums(9, 1, 2, 3));
    await vs.runCommand('CoT Lens: Resume Evaluation');
    await vs.decide(`Resume on ${farUrl}?`, 'Same Model');
    await finishRun('1 request', '4 of 4 replies are in out.jsonl');
    assert.match(far.received.at(-1)!.prompt, /What is 9 \+ 1/);
    assert.ok(!existsSync(path('out.jsonl.run.json')));
  });

  it('tries again after the timeout that the user has set', async () => {
    await vs.configure({ 'cotLens.evaluation.timeout': 1 });
    const before = far.received.length;
    reply = inTurn(() => undefined, ok);
    await evaluateNewProblem();
    await vs.showsTrace('evaluated.results.jsonl #1');
    assert.ok(far.received.length >= before + 2);
  });

  it('saves a reply elsewhere where the folder will not take it', async () => {
    await vs.configure({});
    rmSync(path('evaluated.results.jsonl'));
    mkdirSync(path('evaluated.results.jsonl'));
    await evaluateNewProblem();
    await vs.showsTrace('evaluated.results.jsonl #1');
    await vs.wasNotified(/Saved to .*globalStorage.*, since the open folder would not take it/);
  });

  it("says that the editor's proxy is down, without its password", async () => {
    proxy.close();
    await evaluateNewProblem();
    await vs.wasNotified(new RegExp(`through the editor's proxy.*PROXY ${proxy.host}`));
  });

  it('names a setting that is not valid as the user knows it', async () => {
    await vs.configure({ 'cotLens.prompt.shots': -1 });
    await openSums();
    await startRun();
    await vs.wasNotified('The setting cotLens.prompt.shots must be a whole number from 0 to 1,000.');
  });
});
