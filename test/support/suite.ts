import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';

/** The extension host calls this, under either launcher. */
export async function run(): Promise<void> {
  // The tag tells the report from the rest of the editor's log.
  Mocha.reporters.Base.consoleLog = (...args: unknown[]) => console.log('[mocha]', format(...args));
  const mocha = new Mocha({ timeout: 60_000, slow: 10_000, failZero: true });
  for (const name of readdirSync(__dirname)) if (name !== basename(__filename)) mocha.addFile(join(__dirname, name));
  try {
    const failures = await new Promise<number>((resolve) => mocha.run(resolve));
    if (failures > 0) throw new Error(`${failures} failed.`);
  } catch (error) {
    Mocha.reporters.Base.consoleLog(error);
    throw error;
  }
  if (process.env.COT_LENS_PASSED_FILE) writeFileSync(process.env.COT_LENS_PASSED_FILE, '');
}
