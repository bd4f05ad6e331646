import { Command, Option } from 'commander';
import { StepwiseTally } from '../export/stepwise';
import { describeRuns } from './describe-runs';
import { mapRuns } from './map-runs';
import { print, tell, tellModulusUnknown } from './messages';
import { addReadOptions, type ReadFlags } from './read-options';
import { threadsFor } from './threads';

export function exportCommand(): Command {
  const format = new Option(
    '--format <name>',
    "stepwise is TRL's stepwise supervision: prompt, completions and labels",
  );
  const command = new Command('export')
    .summary('write a label for each step, to train on')
    .description('Write a line of JSON for each graph trace whose reading is sure, with a label for each of its steps.')
    .argument('<files...>', 'results files, folders or quoted globs')
    .addOption(format.choices(['stepwise']).makeOptionMandatory());
  return addReadOptions(command)
    .addHelpText('after', '\nExample:\n  cotlens export results.jsonl --format stepwise > steps.jsonl')
    .action(exportLabels);
}

async function exportLabels(given: string[], flags: ReadFlags): Promise<void> {
  const runs = await describeRuns(given, flags);
  const threads = threadsFor(flags);
  const batches = mapRuns(runs, threads.atOnce, (source, entries) => threads.run('stepwiseLines', source, entries));
  const tally = new StepwiseTally();
  const lackingModulus = new Set<string>();
  let traces = 0;
  for await (const { source, values } of batches) {
    if (values.some((line) => 'leftOut' in line && line.leftOut === 'noModulus')) lackingModulus.add(source.path);
    traces += values.length;
    await print(tally.take(values));
  }
  if (traces === 0) throw new Error('There is nothing to export.');
  tellModulusUnknown([...lackingModulus]);
  tell(tally.describe());
}
