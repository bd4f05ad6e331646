import type { Token } from '../text/token';
import type { Beliefs } from './beliefs';
import type { Evidence } from './evidence';
import type { Focus } from './focus';
import type { Ledger } from './ledger';
import type { Symbols } from './symbols';

/** The state of reading one part. Beliefs, symbols and the ledger carry over from the part before. */
export interface Reading {
  text: string;
  tokens: Token[];
  beliefs: Beliefs;
  symbols: Symbols;
  ledger: Ledger;
  focus: Focus;
  evidence: Evidence;
}
