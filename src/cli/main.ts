#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { analyzeCommand } from './analyze';
import { batchCommand } from './batch';
import { compareCommand } from './compare';
import { exportCommand } from './export';
import { generateCommand } from './generate';
import { NOTHING_DONE, tell } from './messages';
import { reportCommand } from './report';
import { runCommand } from './run';
import { schemaCommand } from './schema';

const program = new Command('cotlens')
  .description("See which steps of a model's chain of thought were needed, wasted, missing or wrong.")
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Data goes to standard output, and messages to standard error.
Exit status: 0 all done; 1 done, but some lines were unreadable or some requests
failed; 2 nothing could be done; 3 a gate that you asked for failed.`,
  );

for (const command of [
  analyzeCommand(),
  reportCommand(),
  compareCommand(),
  exportCommand(),
  generateCommand(),
  runCommand(),
  batchCommand(),
  schemaCommand(),
]) {
  program.addCommand(command.copyInheritedSettings(program));
}

// A reader such as `head` closes the pipe once it has enough, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || error.code === 'EOF') process.exit();
  tell(`Cannot write the output: ${error.message}`);
  process.exit(NOTHING_DONE);
});
// The work goes on though nobody reads its messages.
process.stderr.on('error', () => undefined);

program.parseAsync().catch((error: Error) => {
  const isCommander = error instanceof CommanderError;
  if (!isCommander) tell(error.message);
  process.exitCode = isCommander && error.exitCode === 0 ? 0 : NOTHING_DONE;
});
