import type { Parameter } from '../../../problem/graph';
import type { PartName, ParameterUse } from '../../analysis';
import { complete, type Mention } from '../../claims/naming';
import type { PartClaims } from '../../claims/read-claims';
import type { Vocabulary } from '../../claims/vocabulary';
import type { PartText } from '../../parts';
import type { Entry } from './entries';

/** The parameters that a part may be naming. Most traces never ask, so it is worked out on demand. */
export type Named = () => Set<Parameter>;

/** How many names on each side may supply the half that a lone item lacks. */
const NEIGHBOURS = 3;

/** The names and symbols that stand for one parameter, by their own words or by the steps that they head. */
export function referencesOf(read: PartClaims[], texts: PartText[], entries: Entry[]): ParameterUse[] {
  const meanings = new Map<Mention | number, Parameter>();
  for (const { claim, names, parameter } of entries) {
    const head = claim?.head;
    if (head) meanings.set(head.naming.symbol >= 0 ? head.naming.symbol : head, parameter);
    for (const name of names) if (name.naming.parameters.length > 0) meanings.set(name, parameter);
  }
  const references: ParameterUse[] = [];
  read.forEach(({ mentions }, at) => {
    const part = texts[at]!.name;
    for (const mention of mentions) {
      const { start, end, naming } = mention;
      const isPlain = naming.parameters.length === 1 && naming.source !== 'initials';
      const meant = naming.clear ? undefined : meanings.get(naming.symbol >= 0 ? naming.symbol : mention);
      const parameter = meant ?? (isPlain ? naming.parameters[0] : undefined);
      if (parameter) references.push({ part, start, end, parameter });
    }
  });
  return references;
}

/** Besides the references, whatever a lone item could be with a neighbour for its owner. */
export function vaguelyNamed(
  { mentions }: PartClaims,
  references: ParameterUse[],
  part: PartName,
  vocabulary: Vocabulary,
): Named {
  let named: Set<Parameter> | undefined;
  return () => {
    if (named) return named;
    named = new Set(references.flatMap((reference) => (reference.part === part ? reference.parameter : [])));
    mentions.forEach(({ naming }, at) => {
      const neighbours = [
        ...mentions.slice(Math.max(0, at - NEIGHBOURS), at).reverse(),
        ...mentions.slice(at + 1, at + 2),
      ];
      const others = neighbours.map((neighbour) => neighbour.naming);
      for (const parameter of naming.source === 'initials' && naming.entities.length > 0
        ? []
        : complete(naming, others, vocabulary))
        named!.add(parameter);
    });
    return named;
  };
}
