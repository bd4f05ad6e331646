import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { writeJsonLines } from '../evaluation/write-lines';
import { generateProblems } from '../problem/generator/generate';
import { checkSweep, parseOps, STUDY_SWEEP, type Sweep } from '../problem/generator/settings';
import { plural } from '../report/format';
import { tell } from './messages';
import { wholeNumber } from './option-values';
import { ProgressBar } from './run-progress';

export function generateCommand(): Command {
  return new Command('generate')
    .description("write problems with worked solutions; the defaults are the study's")
    .option('--ops <list>', 'how many operations: a list such as 2,4,6, or a range with a step', '2-20:2')
    .option('--per-op <n>', 'problems at each op', wholeNumber(1), STUDY_SWEEP.perOp)
    .option('--seed <n>', 'the same seed gives the same problems', wholeNumber(), STUDY_SWEEP.seed)
    .option('--modulus <n>', 'the arithmetic is modulo this', wholeNumber(2), STUDY_SWEEP.modulus)
    .option('--max-parameters <n>', 'the most instance parameters (default: 20, or the op if greater)', wholeNumber(1))
    .option('-o, --output <file>', 'where to write (default: standard output)')
    .action(generate);
}

async function generate({
  output,
  ops,
  ...settings
}: Omit<Sweep, 'ops'> & { ops: string; output?: string }): Promise<void> {
  const sweep = { ...settings, ops: parseOps(ops) };
  checkSweep(sweep);
  if (output === undefined) return writeJsonLines(process.stdout, generateProblems(sweep));

  if (existsSync(output))
    await (await import('../evaluation/replace-problems')).checkProblemsReplaceable(output, sweep);
  const total = sweep.ops.length * sweep.perOp;
  const bar = new ProgressBar();
  try {
    await writeJsonLines(output, bar.follow(generateProblems(sweep), total));
  } finally {
    bar.stop();
  }
  tell(`Wrote ${plural(total, 'problem')} to ${output}.`);
}
