import type { Graph } from '../../../problem/graph';
import { mapPacked } from '../../../problem/map-packed';
import { congruent } from '../../../problem/value';
import type { PartName, Step } from '../../analysis';
import type { Claim } from '../../claims/claim';
import { attribute } from '../../attribution/attribute';
import { ClaimReader } from '../../claims/read-claims';
import { Vocabulary } from '../../claims/vocabulary';
import { studyCountsOf } from '../../paper';
import type { PartText } from '../../parts';
import { tokenize } from '../../text/lexer';
import type { Findings } from '../findings';
import { judgeEntries } from './checks';
import { entriesOf, withAnswer } from './entries';
import { missingParameters } from './missing';
import { referencesOf, vaguelyNamed } from './references';

/** Takes a trace through the four stages: text, claims, attribution and judgement. */
export function readOnGraph(graph: Graph, texts: PartText[]): Findings {
  const vocabulary = new Vocabulary(graph);
  const reader = new ClaimReader(vocabulary, graph.modulus);
  const read = mapPacked(texts, ({ own, name }) => {
    const tokens = tokenize(own);
    return { study: studyCountsOf(tokens), ...reader.read(tokens, name) };
  });
  const claims = read.flatMap((part) => part.claims);
  const attributions = attribute(claims, graph, vocabulary);

  const { entries, answer } = withAnswer(entriesOf(claims, attributions, vocabulary), claims, texts, graph);
  const references = referencesOf(read, texts, entries);
  const unreadClaims = claims.filter((_, at) => !attributions[at]!.parameter);
  const named = mapPacked(read, (part, at) => vaguelyNamed(part, references, texts[at]!.name, vocabulary));
  const { steps, firstError, suspicion, borrowed } = judgeEntries(entries, unreadClaims, named, graph, vocabulary);

  const missing = missingParameters(graph, steps, [...named, () => borrowed]);
  const parts = mapPacked(read, ({ study, equations, paired }, at) => {
    const { name } = texts[at]!;
    return {
      study,
      equations,
      unread: countUnread(unreadClaims, steps, name),
      paired: graph.needed.filter((parameter) => paired.has(parameter)).length,
      missing: texts.length === 1 ? missing : missingParameters(graph, steps, [named[at]!, () => borrowed], name),
    };
  });
  const isAnswer = ({ parameter, value }: Step) =>
    parameter === graph.asked &&
    typeof answer?.value !== 'string' &&
    congruent(value, answer?.value ?? NaN, graph.modulus);
  return {
    steps,
    references,
    parts,
    missing,
    answer,
    firstError,
    suspicion,
    departure: null,
    answerReached: steps.findIndex(isAnswer),
    necessarySteps: graph.needed.length,
  };
}

/** The equations that came to a value, and are neither a step nor part of one. */
function countUnread(claims: Claim[], steps: Step[], part: PartName): number {
  const own = steps.filter((step) => step.part === part);
  let at = 0;
  return claims.filter((claim) => {
    if (claim.part !== part || !claim.equation) return false;
    while (at < own.length && own[at]!.end < claim.end) at++;
    return !(own[at] && own[at]!.start < claim.end);
  }).length;
}
