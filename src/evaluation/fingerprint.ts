import { createHash } from 'node:crypto';

/** 80 bits in hexadecimal: a collision is out of reach for any number of requests that a run can make. */
export function fingerprint(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 20);
}
