import { InvalidArgumentError } from 'commander';
import type { ModulusChoice } from '../problem/modulus';
import { asModulus } from '../records/fields/scalars';
import { CHOOSABLE, type FieldMapping } from '../records/source';

// Parsers for the values that several commands' options take.

export function wholeNumber(least = -Infinity, most = Infinity): (text: string) => number {
  const range = least === -Infinity ? '' : ` from ${least} ${most === Infinity ? 'up' : `to ${most}`}`;
  return (text) => {
    if (/^-?\d{1,15}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

export function parseModulus(text: string): ModulusChoice {
  const modulus = asModulus(text);
  if (modulus === undefined) throw new InvalidArgumentError('Give a whole number, 2 or more, or none.');
  return modulus;
}

export function addField(text: string, mapping: FieldMapping = {}): FieldMapping {
  const [, name, path] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  const field = CHOOSABLE.find((known) => known === name);
  if (!field) throw new InvalidArgumentError(`Write NAME=PATH, where NAME is one of ${CHOOSABLE.join(', ')}.`);
  return { ...mapping, [field]: path };
}
