import { parentPort } from 'node:worker_threads';
import { UnreadableFile } from './source';
import { thisThread } from './workers/this-thread';
import type { Request, Response } from './workers/workers';

const reply = (response: Response): void => parentPort?.postMessage(response);

parentPort?.on('message', ({ id, name, input }: Request) => {
  thisThread
    .run(name, ...(input as never))
    .then((result) => reply({ id, result }))
    .catch((error: Error) => {
      reply({ id, error: error.message, needsFields: error instanceof UnreadableFile ? error.needsFields : undefined });
    });
});
