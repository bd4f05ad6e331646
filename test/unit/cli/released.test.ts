import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { ModelServer } from '../../support/model-server';
import { parseRows } from '../../support/rows';
import { Terminal } from '../../support/terminal';

describe('files in format 1, as 0.1.0 wrote them', () => {
  let terminal: Terminal;
  beforeEach(() => {
    terminal = new Terminal();
    cpSync(join(__dirname, '../../fixtures/released/format-1'), terminal.folder, { recursive: true });
  });
  afterEach(() => terminal.close());

  const idsIn = (name: string) => terminal.rows(name).map(({ id }) => id);

  /** Every reply in these files answers 3. */
  async function assertGraded(name: string): Promise<void> {
    const { status, stdout } = await terminal.cotlens(`analyze ${name} --json`);
    assert.equal(status, 0);
    assert.deepEqual(
      parseRows(stdout).map(({ id, basis, expected, outcome }) => [id, basis, expected, outcome]),
      terminal.rows(name).map(({ id, answer }) => [id, 'graph', answer, answer === 3 ? 'correct' : 'wrong']),
    );
  }

  it('open', async () => {
    await assertGraded('unfinished.results.jsonl');
    const problems = parseRows((await terminal.cotlens('analyze problems.jsonl --json')).stdout);
    assert.deepEqual(
      problems.map(({ op }) => op),
      [4, 4, 4, 4, 8, 8, 8, 8],
    );
  });

  it('resume, keeping the five replies and asking for the other three', async () => {
    const name = 'unfinished.results.jsonl';
    const before = terminal.read(name);
    const server = await ModelServer.start();
    const { status } = await terminal
      .cotlens(`run problems.jsonl --model example --shots 2 --base-url ${server.baseUrl} -o ${name}`)
      .finally(() => server.close());
    assert.deepEqual([status, server.received.length], [0, 3]);
    assert.ok(terminal.read(name).startsWith(before));
    assert.deepEqual(idsIn(name).sort(), idsIn('problems.jsonl'));
    assert.equal(new Set(terminal.rows(name).map(({ model, setting }) => `${model} ${setting}`)).size, 1);
    assert.ok(!existsSync(terminal.path(`${name}.run.json`)));
  });

  it('join', async () => {
    assert.equal((await terminal.cotlens('batch join requests.jsonl output.jsonl -o joined.jsonl')).status, 0);
    assert.deepEqual(idsIn('joined.jsonl'), idsIn('problems.jsonl'));
    await assertGraded('joined.jsonl');
  });
});
