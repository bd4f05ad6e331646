import type { Gold } from '../../../answer/gold';
import type { Graph } from '../../../problem/graph';
import { filterPacked, joined, mapPacked } from '../../../problem/lists';
import { congruent, type Value } from '../../../problem/value';
import type { PartName, PartSpan, ReachedAnswer, Step } from '../../analysis';
import type { Claim } from '../../claims/claim';
import { attribute } from '../../attribution/attribute';
import { withoutPostscript } from '../../attribution/postscript';
import { ClaimReader } from '../../claims/read-claims';
import type { Vocabulary } from '../../claims/vocabulary';
import { studyCountsOf } from '../../paper';
import { type PartAnswer, type PartText, textToRead } from '../../parts';
import { tokenize } from '../../text/lexer';
import { stretchesOf } from '../../timeline/stretches';
import type { Findings } from '../findings';
import { judgeEntries } from './checks';
import { entriesOf, withAnswer } from './entries';
import { missingParameters } from './missing';
import { usesOf, vaguelyNamed } from './uses';

/** Takes a trace through the four stages: text, claims, attribution and judgement. */
export function readOnGraph(vocabulary: Vocabulary, texts: PartText[], gold: Gold | null): Findings {
  const { graph } = vocabulary;
  const reader = new ClaimReader(vocabulary, graph.modulus);
  const read = mapPacked(texts, (text) => {
    const tokens = tokenize(textToRead(text));
    const study = studyCountsOf(tokens);
    const stretches = stretchesOf(tokens);
    const { claims, mentions, equations, paired } = reader.read(tokens, text.name);
    return { study, stretches, claims, mentions, equations, paired };
  });
  const claims = joined(mapPacked(read, (part) => part.claims));
  const attributions = withoutPostscript(claims, attribute(claims, graph, vocabulary), graph.asked);

  const { entries, answer, stated } = withAnswer(entriesOf(claims, attributions, vocabulary), claims, texts, graph);
  const uses = usesOf(read, texts, entries);
  const unreadClaims = filterPacked(claims, (_, at) => !attributions[at]!.parameter);
  const named = mapPacked(read, (part, at) => vaguelyNamed(part, uses, texts[at]!.name, vocabulary));
  const { steps, firstError, suspicion, borrowed } = judgeEntries(entries, unreadClaims, named, graph, vocabulary);

  const missing = missingParameters(graph, steps, [...named, () => borrowed]);
  const parts = mapPacked(read, ({ study, stretches, equations, paired }, at) => {
    const { name } = texts[at]!;
    return {
      study,
      stretches,
      equations,
      unread: countUnread(unreadClaims, steps, name),
      paired: paired.size,
      missing: texts.length === 1 ? missing : missingParameters(graph, steps, [named[at]!, () => borrowed], name),
    };
  });
  return {
    steps,
    uses,
    parts,
    missing,
    answer,
    firstError,
    suspicion,
    departure: null,
    answers: answersOnGraph(graph, steps, stated, answer, gold),
    necessarySteps: graph.needed.length,
  };
}

/** The steps on the asked quantity, and the answer that each part closes on where it is no step. */
function answersOnGraph(
  { asked, modulus }: Graph,
  steps: Step[],
  stated: PartAnswer[],
  final: PartAnswer | null,
  gold: Gold | null,
): ReachedAnswer[] {
  const truth = asked.value ?? gold?.value ?? null;
  const isSame = (a: Value | string, b: Value | string) =>
    typeof a !== 'string' && typeof b !== 'string' && congruent(a, b, modulus);
  const places: (PartSpan & { value: Value | string })[] = steps.filter(({ parameter }) => parameter === asked);
  for (const closing of final ? [...stated, final] : stated) {
    const at = places.findLastIndex(({ part }) => part === closing.part || part === 'reasoning');
    if (places[at]?.part !== closing.part || places[at].end <= closing.start) places.splice(at + 1, 0, closing);
  }
  return mapPacked(places, ({ part, start, end, value }) => ({
    part,
    start,
    end,
    value,
    right: truth === null ? null : isSame(value, truth),
    final: final !== null && (value === final.value || isSame(value, final.value)),
    inferred: false,
  }));
}

/** The equations that came to a value, and are neither a step nor part of one. */
function countUnread(claims: Claim[], steps: Step[], part: PartName): number {
  let at = 0;
  let count = 0;
  while (at < steps.length && steps[at]!.part !== part) at++;
  for (const { equation, end, part: own } of claims) {
    if (own !== part || !equation) continue;
    while (at < steps.length && steps[at]!.part === part && steps[at]!.end < end) at++;
    if (at === steps.length || steps[at]!.part !== part || steps[at]!.start >= end) count++;
  }
  return count;
}
