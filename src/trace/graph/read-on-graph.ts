import type { Graph } from '../../problem/graph';
import { mapPacked } from '../../problem/map-packed';
import { reduce } from '../../problem/value';
import type { Step } from '../analysis';
import type { Findings, PartFindings } from '../findings';
import { answerOf, type PartAnswer, type PartText } from '../parts';
import { tokenize } from '../text/lexer';
import { Beliefs } from './beliefs';
import { readClaims } from './claims';
import { Evidence } from './evidence';
import { Focus } from './focus';
import { Ledger } from './ledger';
import { unfoldGrids } from './grids';
import { findMentions } from './mentions';
import { missingParameters } from './missing';
import { Symbols } from './symbols';
import { Vocabulary } from './vocabulary';

/** Reads a trace against its problem's graph. */
export function readOnGraph(graph: Graph, texts: PartText[]): Findings {
  const vocabulary = new Vocabulary(graph);
  const beliefs = new Beliefs(graph);
  const symbols = new Symbols(graph, beliefs);
  const ledger = new Ledger(beliefs, symbols);
  const { steps, references } = ledger;
  let answer: PartAnswer | null = null;

  const read = mapPacked(texts, (part, i) => {
    const { tokens: named, paired } = findMentions(part.own, tokenize(part.own), vocabulary);
    const tokens = part.own.includes('|') ? unfoldGrids(named) : named;
    const focus = new Focus();
    ledger.startPart(part.name);
    const count = readClaims({
      text: part.text,
      tokens,
      beliefs,
      symbols,
      focus,
      ledger,
      evidence: new Evidence(beliefs, symbols, focus),
    });
    const conclusion = conclusionOf(
      steps.filter((step) => step.parameter === graph.asked && step.part === part.name),
      beliefs,
    );
    const found = answerOf(part, { conclusion, onGraph: true });
    if (found && (found.stated || !answer?.stated || conclusion)) answer = found;
    if (i === texts.length - 1 && part.cutOff && !found) answer = null;
    if (i === texts.length - 1 && found && answer === found) recordAnswer(found, ledger, beliefs);
    for (const { parameter, part: where } of references)
      if (!parameter.owner && parameter.needed && where === part.name) paired.add(parameter);
    return { tokens, ...count, paired: paired.size };
  });

  ledger.reconsider();
  const missing = missingParameters(graph, steps, references);
  const parts = mapPacked(read, (part, i): PartFindings => ({
    ...part,
    missing: texts.length === 1 ? missing : missingParameters(graph, steps, references, texts[i]!.name),
  }));
  const firstError = steps.findIndex(
    ({ parameter, check }) =>
      check === 'wrong' && parameter!.needed && !beliefs.isTrue(parameter!, beliefs.get(parameter!)!),
  );
  const isAnswer = (step: Step) => step.parameter === graph.asked && gives(step, answer, beliefs);
  return {
    steps,
    references,
    parts,
    missing,
    answer,
    firstError,
    answerReached: steps.findIndex(isAnswer),
    necessarySteps: graph.needed.length,
  };
}

/** The last value of the asked quantity, in its reduced form if the part gave that too. */
function conclusionOf(steps: Step[], { graph }: Beliefs): Step | undefined {
  const last = steps.at(-1);
  return steps.findLast(({ value }) => value === reduce(last!.value, graph.modulus)) ?? last;
}

/** The final answer is a step only where nothing before it gave the asked quantity that value. */
function recordAnswer(answer: PartAnswer, ledger: Ledger, beliefs: Beliefs): void {
  const { asked } = ledger.graph;
  if (typeof answer.value === 'string') return;
  if (ledger.steps.some((step) => step.parameter === asked && gives(step, answer, beliefs))) return;
  ledger.insert(asked, answer.value, answer);
}

function gives(step: Step, answer: PartAnswer | null, beliefs: Beliefs): boolean {
  return answer !== null && typeof answer.value !== 'string' && beliefs.same(step.value, answer.value);
}
