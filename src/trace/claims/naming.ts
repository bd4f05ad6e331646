import type { Parameter, Span } from '../../problem/graph';
import type { Value } from '../../problem/value';
import type { Entity, Vocabulary } from './vocabulary';

/** What some words, or a symbol, could stand for. Every use of one symbol shares one of these. */
export interface Naming {
  /** `initials` is a spelling so short that it may fit by chance. */
  source: 'words' | 'declared' | 'spelled' | 'initials';
  /** The parameters whose owner and item it gives. */
  parameters: Parameter[];
  /** Those that a symbol spells less well. */
  remote: Parameter[];
  /** What it could be where it gives only an owner or an item. */
  entities: Entity[];
  /** It leaves no doubt: it is its one parameter, or something that the problem does not have. */
  clear: boolean;
  /** A number for each symbol, and for each new meaning of one. -1 for words. */
  symbol: number;
  /** The value that the text last gave a symbol, or NaN. */
  value: Value;
  /** Where a symbol was declared, or -1. */
  declaredAt: number;
}

export interface Mention extends Span {
  naming: Naming;
  /** The index of its token. */
  at: number;
  /** It stands in a formula, and so is less likely to be what the sentence is about. */
  operand: boolean;
}

/** Cut from a list of objects, since V8 gives `[]` another shape and would recompile whatever reads both. */
export const NONE = [{}].slice(1) as never[];

export function namingOf(parameters: Parameter[], entities: Entity[], clear: boolean): Naming {
  return { source: 'words', parameters, remote: NONE, entities, clear, symbol: -1, value: NaN, declaredAt: -1 };
}

/** Whether the naming could be the parameter, by its whole name or by its item. */
export function mayName({ parameters, entities }: Naming, parameter: Parameter, { items }: Vocabulary): boolean {
  return has(parameters, parameter) || has(entities, items[parameter.index]);
}

/** These lists seldom hold more than one, and then a call to `includes` costs more than the search. */
export function has<Item>(items: readonly Item[], item: Item | null | undefined): boolean {
  for (const each of items) if (each === item) return true;
  return false;
}

/** Supplies the half that a lone owner or item lacks, from the first of the others that has one to fit. */
export function complete(naming: Naming, others: readonly Naming[], { owners, items }: Vocabulary): Parameter[] {
  const { entities } = naming;
  if (entities.length === 0) return naming.parameters;
  const found: Parameter[] = [];
  const pair = (owner: Entity | null | undefined, item: Entity): void => {
    const parameter = owner?.items?.get(item);
    if (parameter && !found.includes(parameter)) found.push(parameter);
  };
  for (const other of others) {
    if (other === naming || other.source === 'initials') continue;
    for (const entity of entities) {
      for (const half of other.entities) pair(half, entity);
      for (const { index } of other.parameters) pair(owners[index], entity);
    }
    for (const entity of found.length > 0 ? NONE : entities) {
      for (const half of other.entities) pair(entity, half);
      for (const { index } of other.parameters) pair(entity, items[index]!);
    }
    if (found.length > 0) return found;
  }
  return entities.length === 1 && entities[0]!.counted.length === 1 ? entities[0]!.counted : found;
}
