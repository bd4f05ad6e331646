import type { Place, Trait } from '../claims/claim';

/**
 * Every piece of evidence that a value belongs to a parameter, with its weight. A reading's score is the sum of its
 * features' weights, and leaving a value unread scores 0. `npm run fit` rewrites the numbers.
 */
export interface Feature {
  weight: number;
}

function weighted<Name extends string>(weights: Record<Name, number>): Record<Name, Feature> {
  const entries = Object.entries<number>(weights).map(([name, weight]) => [name, { weight }]);
  return Object.fromEntries(entries) as Record<Name, Feature>;
}

/**
 * How a name fits the parameter: it is its `whole` name, or one of several that it could be (`shared`); it is half of
 * it, and the context has `completed` it, or it is just its `item` or `owner`; or it is an `other` thing's.
 */
export type Relation = 'whole' | 'shared' | 'completed' | 'item' | 'owner' | 'other';

/** By where a name stands, and how it fits. The first four are heads: what the value is set equal to. */
export const NAMES: Record<Place | 'declared' | 'spelled' | 'initials', Record<Relation, Feature>> = {
  /** "Jam = 4", "Jam: 4", "Jam (4)". */
  head: weighted({ whole: 6.9, shared: 4.7, completed: 5.5, item: 2.4, owner: 1.4, other: -2.9 }),
  /** A symbol that was declared for the name. */
  declared: weighted({ whole: 6, shared: 4, completed: 4.4, item: 2.6, owner: 1, other: -3.8 }),
  /** An identifier that spells it out, or only its initials. */
  spelled: weighted({ whole: 6.4, shared: 4, completed: 4, item: 3, owner: 1, other: -2.6 }),
  initials: weighted({ whole: 4.5, shared: 3.1, completed: 2.9, item: 2, owner: 1.1, other: -1.3 }),
  /** "4 Jam", "4 (Jam)". */
  unit: weighted({ whole: 6.7, shared: 5, completed: 6, item: 1.7, owner: 0.5, other: -3.3 }),
  /** "Tea and Jam are 6 and 4". */
  listed: weighted({ whole: 6, shared: 5, completed: 5.6, item: 2.7, owner: 1, other: -3 }),
  /** At the top of its column in a table. */
  column: weighted({ whole: 4.5, shared: 3, completed: 4.7, item: 0.5, owner: 1, other: -0.6 }),
  /** "…Jam, which is 4". */
  antecedent: weighted({ whole: 4.6, shared: 3, completed: 3, item: 2, owner: 0.5, other: -0.2 }),
  /** The head of a formula that was left without a value. */
  pending: weighted({ whole: 4.3, shared: 2.9, completed: 2.9, item: 1.7, owner: 0.7, other: -1.3 }),
  /** The first name in its sentence since the last value, and the others since then. */
  lead: weighted({ whole: 4.6, shared: 2, completed: 3.9, item: 1.2, owner: 1.4, other: -2.2 }),
  near: weighted({ whole: 1.7, shared: 1.5, completed: 2.4, item: 1.6, owner: 0.7, other: -0.5 }),
  /** In its sentence, before an earlier value. */
  sentence: weighted({ whole: 2.5, shared: 1, completed: 1.8, item: -0.5, owner: 0.8, other: -1.3 }),
  heading: weighted({ whole: 2.4, shared: 2, completed: 2, item: 0.4, owner: 0.5, other: -0.4 }),
  /** Later in its sentence. */
  after: weighted({ whole: 1.9, shared: 1, completed: 1.6, item: 0.4, owner: 1.4, other: 0.6 }),
  /** The first name of the last sentence that had one, and the same once a value has come since. */
  topic: weighted({ whole: 3.6, shared: 2, completed: 2.5, item: -0.1, owner: 0.6, other: -0.7 }),
  spentTopic: weighted({ whole: 1.1, shared: 0.9, completed: 1, item: -0.6, owner: 0.3, other: 0.7 }),
  paragraph: weighted({ whole: 0.6, shared: 0.3, completed: 1.1, item: -0.4, owner: 0.3, other: 0.6 }),
  earlier: weighted({ whole: -0.7, shared: 0.1, completed: 0.3, item: -0.4, owner: 0, other: 0.5 }),
  /** The last operand before it: "8 more than Tea, so 4". */
  operand: weighted({ whole: 1.4, shared: 1, completed: 0.9, item: 0.6, owner: -0.1, other: 0.3 }),
};

/** How the value is written. These tell values from other numbers, and not one parameter from another. */
export const FORM: Record<Trait, Feature> = weighted({
  // The token before the value, and the one after it.
  afterEquals: 1.4,
  afterIs: 0.5,
  afterHas: 1.1,
  afterSo: 0.6,
  afterArrow: 0.9,
  afterColon: 0.5,
  afterBar: 1.4,
  afterComma: 0.9,
  afterOpen: -0.3,
  afterTo: -1.3,
  afterName: 0,
  afterReduce: 0.8,
  afterBreak: 0,
  afterWord: -0.8,
  afterAnd: -0.3,
  beforeEnd: 0.7,
  beforePause: 0.1,
  beforeName: 0.2,
  beforeWord: -1.3,
  beforePreposition: -0.2,
  beforeColon: -2,
  /** It ends a calculation, or follows a formula that was left without a value. */
  worked: 0.7,
  formulaPending: 0.3,
  /** "four". */
  spelledOut: -1.8,
  /** "one", with no name after it. */
  pronoun: -4.4,
  /** Its symbol had another value. */
  reassigned: 0.5,
  /** It is for the B of "A = B = 3". */
  substituted: 0.3,
  unreduced: -0.8,
  /** It reduces an earlier value, or a later one reduces it. */
  reducing: -0.2,
  reducedLater: -0.4,
  /** It reduces a number that was no value, such as an operand. */
  reducingOperand: -1.5,
  /** It is an operand of one of the next calculations. */
  usedAtOnce: -0.1,
  /** Its sentence goes on to another value that has no name of its own. */
  overtaken: -1.2,
  conditional: -2.5,
  /** It comes soon after a "wait". */
  correcting: -1.1,
  /** Its sentence follows a question. */
  replying: -0.1,
  /** It is given to several names at once. */
  shared: -0.8,
  answer: -1.6,
});

/** What the parameter is, given the names around the value. */
export const PARAMETER = weighted({
  /** The price of reading any value at all. */
  any: -4.3,
  needed: 2,
  total: -0.4,
  /** A total of totals, which a bare "total" seldom means. */
  deepTotal: -1.3,
  /** The question asks for it, and the value is called the answer. */
  askedAndAnswered: 4,
  /** Neither its item nor its whole name is anywhere near. */
  itemUnnamed: -0.4,
  /** The names in the formula before the value are its inputs. */
  inputsNamed: 1.5,
  /** The value is the constant in its formula: "exceeds it by 7". */
  ownConstant: -0.7,
  /** The value is how many kinds a total has. */
  countOfKinds: -4.7,
  /** A given needs no working. */
  workedGiven: -2.8,
});

/** How the value fits what the reading holds so far. */
export const READING = weighted({
  /** It has this value already, and is named right here or not; or it had it unreduced in the last step. */
  repeats: 1.3,
  repeatsUnnamed: -12,
  reducesLast: 3.1,
  /** It has another value, and a "wait" came or did not come between. */
  overwrites: -5.9,
  corrects: -3,
  /** The value that it has is the one that its rule gives. */
  spoils: -3.2,
  /** Its rule gives the value: as a constant, from values that were read, or only with true ones for those unread. */
  agreesAsGiven: 2.5,
  agrees: 3.1,
  agreesBlindly: 1.1,
  /** Agreement is less likely by chance among many values. */
  agreesAmongMany: 0.5,
  /** Neither its rule, nor any working, nor its item's name bears the value out. */
  disagreesUnnamed: -2.6,
  /** The value is a part of its formula: an input, or a bracket. */
  partOfFormula: -2,
  inputsUnread: -2,
  /** The last step gave it an input, or has its owner. */
  followsLast: -0.3,
  ownerOfLast: -0.5,
  /** The working has all its operands; all its inputs; some, and nothing else; all but one; or is unlike its rule. */
  workingExact: 0.4,
  workingHasInputs: -0.8,
  workingPartial: -1.7,
  workingOneOff: -1.8,
  workingUnlike: -2.6,
  /** The working matches two inputs or more, which chance seldom does. */
  workingTelling: -1.1,
  /** The symbol last stood for this parameter, for another, or for none. */
  symbolKept: 1.8,
  symbolMoved: -2.3,
  symbolWasTemporary: -2.2,
});
