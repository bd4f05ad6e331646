import { tasks } from './tasks';
import type { Workers } from './workers';

/** Does tasks on the calling thread, which is quickest for a small file on the command line. */
export const thisThread: Workers = {
  size: 1,
  run: async (name, ...input) => (await (tasks[name] as (...input: unknown[]) => unknown)(...input)) as never,
  close: () => undefined,
};
