import { anyOf, anyWord, inTurn } from '../pattern';

const ADMISSION = new RegExp(
  anyOf(
    /\bmade (?:an? )?(?:\w+ )?(?:mistake|error)|\bI mis(?:read|counted|calculated)|\bmy mistake/,
    /\b(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right|not correct)/,
    anyWord('correction oops'),
  ),
  'i',
);

const DOUBT = new RegExp(anyWord('wait actually sorry'), 'i');
const CHECK = /check|verif|confirm/i;
/** The text ends by naming a value outright: "no, 36.", "it should be 36.", "so there are 36 jars." */
const NEW_VALUE = new RegExp(
  inTurn(
    anyOf(/\b[Nn]o,/, /\b[Ii]t(?: is|'s| should be)/, /I mean/, /\b[Ss]o,?(?: [a-z]+){0,3}/),
    / \W{0,3}[\dA-J][^=\n]{0,30}\s*$/,
  ),
);

/**
 * Where the text that follows an answer takes it back, or null. A doubt alone does not, since most lead only to a
 * check of the same answer.
 */
export function startOfRetraction(sequel: string): number | null {
  if (sequel.length < 8) return null;
  const admission = ADMISSION.exec(sequel);
  if (admission) return admission.index;
  return DOUBT.test(sequel) && !CHECK.test(sequel) ? (NEW_VALUE.exec(sequel)?.index ?? null) : null;
}
