import { Command } from 'commander';
import { recordJsonSchema } from '../records/record-schema';
import { print } from './messages';

export function schemaCommand(): Command {
  return new Command('schema')
    .description('print the JSON Schema of a record')
    .action(() => print(`${JSON.stringify(recordJsonSchema(), null, 2)}\n`));
}
