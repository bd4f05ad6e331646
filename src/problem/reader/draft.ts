import { ProblemError } from '../fault';
import type { Definition, Rule, Span } from '../graph';
import { mapPacked } from '../map-packed';
import type { Formula, Statement } from './grammar';
import { isStandardCategory } from './layers';
import { splitMembers, splitNames, type NameParts } from './names';
import type { Outline } from './outline';

/** A name that the text uses and never states, so a total or a mistake. */
export interface Unstated extends NameParts {
  name: string;
  /** The first sentence that uses it. */
  sentence: Span;
}

/** The stated parameters. Their rules number the unstated ones after them, in order. */
export interface Draft {
  outline: Outline;
  stated: Definition[];
  unstated: Unstated[];
  asked: number;
}

export function draftOf(outline: Outline): Draft {
  const indexes = new Map<string, number>();
  const statements: Statement[] = [];
  for (const statement of outline.statements) {
    const earlier = statements[indexes.get(statement.name) ?? -1];
    if (!earlier) indexes.set(statement.name, statements.push(statement) - 1);
    else if (spell(earlier.formula) !== spell(statement.formula)) {
      throw new ProblemError('ambiguous', `${statement.name} is stated twice, in different ways`, statement.sentence);
    }
  }

  const uses: { name: string; sentence: Span }[] = [];
  function indexOf(name: string, sentence: Span): number {
    if (!indexes.has(name)) indexes.set(name, statements.length + uses.push({ name, sentence }) - 1);
    return indexes.get(name)!;
  }
  function ruleOf(formula: Formula, sentence: Span): Rule {
    if (formula.kind === 'constant') return formula;
    if (formula.kind === 'name') return { kind: 'parameter', index: indexOf(formula.name, sentence) };
    return { kind: formula.kind, terms: mapPacked(formula.terms, (term) => ruleOf(term, sentence)) };
  }
  const rules = mapPacked(statements, ({ formula, sentence }) => ruleOf(formula, sentence));
  const { names, owner, sentence } = outline.question;
  const asked = indexOf(names.find((name) => indexes.has(name)) ?? names[0]!, sentence);

  let declared: Set<string> | undefined;
  const parts = splitNames(indexes.keys(), (part) => {
    declared ??= new Set(
      outline.categories.flatMap(({ name, members }) => [name, ...splitMembers(members, () => false)]),
    );
    return part === owner || declared.has(part) || isStandardCategory(part);
  });
  return {
    outline,
    stated: mapPacked(statements, ({ name, sentence }, i) => {
      const { owner, item } = parts.get(name)!;
      return { name, owner, item, kind: 'stated', rule: rules[i]!, sentence };
    }),
    unstated: mapPacked(uses, ({ name, sentence }) => {
      const { owner, item } = parts.get(name)!;
      return { name, owner, item, sentence };
    }),
    asked,
  };
}

export function undefinedError({ name, sentence }: Pick<Unstated, 'name' | 'sentence'>): ProblemError {
  return new ProblemError('undefined', `${name} is never given a value`, sentence);
}

/** The indexes of each owner's stated parameters. */
export function childrenByOwner(stated: Definition[]): Map<string, number[]> {
  const children = new Map<string, number[]>();
  stated.forEach(({ owner }, index) => (children.get(owner) ?? children.set(owner, []).get(owner)!).push(index));
  return children;
}

function spell(formula: Formula): string {
  if (formula.kind === 'constant') return String(formula.value);
  return formula.kind === 'name' ? formula.name : `${formula.kind}(${formula.terms.map(spell).join()})`;
}
