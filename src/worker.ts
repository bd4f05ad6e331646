import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { exportTasks } from './export/tasks';
import { UnreadableFile } from './records/source';
import { tasks } from './results/tasks';
import { onThisThread, type Request, type Response, type TaskTable } from './results/workers/workers';

// Only Linux keeps a priority for each thread. Elsewhere this would slow the whole extension host.
if ((workerData as { background: boolean }).background && process.platform === 'linux') {
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

const thisThread = onThisThread<TaskTable>({ ...tasks, ...exportTasks });
const reply = (response: Response): void => parentPort?.postMessage(response);

parentPort?.on('message', ({ id, name, input }: Request) => {
  thisThread
    .run(name, ...(input as never[]))
    .then((result) => reply({ id, result }))
    .catch((error: Error) => {
      reply({ id, error: error.message, needsFields: error instanceof UnreadableFile ? error.needsFields : undefined });
    });
});
