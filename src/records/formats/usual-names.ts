import type { Candidates } from '../fields/field-finder';
import { normalizeKey } from '../fields/path';

const names = (list: string): string[] => list.split(' ');

/** What a data set calls its columns. Names that can only mean the gold answer come before plain `answer`. */
const DATA_SET = {
  problem: names('problem problem_text problem_statement'),
  question: names('question question_text'),
  solution: names(
    'solution correct_solution reference_solution gold_solution ground_truth_solution gt_solution gt_cot ' +
      'ground_truth reference gold target answer label',
  ),
  answer: names(
    'gold_answer correct_answer expected_answer reference_answer true_answer gt_answer ground_truth_answer ' +
      'ground_truth gold gt gts expected target reference references answer solution final_answer answer_key answer_index answer_idx label',
  ),
  options: names('options choices answer_choices'),
  id: names('id problem_id question_id unique_id uuid uid idx index'),
  op: names('op ops n_op num_ops'),
  modulus: names('modulus mod modulo'),
} satisfies Candidates;

/** Hand-made files often keep the data set's row under one of these. */
const NESTS = names('question problem doc data item sample example row input task metadata meta extra_info');

/** The data set's columns, under each of the given keys. */
export function dataSetUnder(...nests: string[]): typeof DATA_SET {
  const entries = Object.entries(DATA_SET).map(([field, columns]) => [
    field,
    nests.flatMap((nest) => columns.map((column) => (nest ? `${nest}.${column}` : column))),
  ]);
  return Object.fromEntries(entries) as typeof DATA_SET;
}

const anywhere = dataSetUnder('', ...NESTS);

export const CONVERSATIONS = names('messages conversations conversation');

export const MODEL_IN_HEADER = names('model model_name config.model metadata.model eval.model');

/** These often hold only an extracted answer, so they come last among the responses. */
const EXTRACTS = names('prediction predictions predict model_answer llm_answer generated_answer');

export const USUAL_NAMES = {
  ...anywhere,
  answer: [...anywhere.answer, 'reward_model.ground_truth'],
  prompt: [...names('prompt origin_prompt input query instruction'), ...CONVERSATIONS],
  response: [
    ...names(
      'full_response response responses model_response model_responses llm_response completion completions generation ' +
        'generations model_generation model_output model_outputs llm_output output outputs generated_text ' +
        'generated_solution model_solution raw_response raw_output full_output response_text output_text reply replies ' +
        'chain_of_thought choices candidates samples message.content',
    ),
    ...CONVERSATIONS,
    ...EXTRACTS,
  ],
  reasoning: names('reasoning reasoning_content thinking model_reasoning message.thinking message.reasoning_content'),
  sample: names('sample'),
  model: names('model model_name model_id generator response.model response.modelVersion'),
  setting: names('setting'),
  checkpoint: names('checkpoint global_step training_step train_step step'),
  finish: names('finish finish_reason finish_reasons stop_reason done_reason incomplete_details.reason'),
  error: names('error response.error'),
  reward: names('reward rewards total_reward'),
  tokens: names(
    'usage.completion_tokens usage.output_tokens response.usage.completion_tokens response.usage.output_tokens ' +
      'completion_tokens output_tokens num_generated_tokens eval_count',
  ),
  verdict: names(
    'verdict correct is_correct correctness correctness_math_verify symbolic_correct evaluation_result exact_match ' +
      'acc score',
  ),
} satisfies Candidates;

const PROBLEM_NAMES = new Set([...DATA_SET.problem, ...DATA_SET.question, ...USUAL_NAMES.prompt].map(normalizeKey));

/** Whether a table's heading is a usual name for the problem or the prompt. */
export function namesProblem(heading: string): boolean {
  return PROBLEM_NAMES.has(normalizeKey(heading.replaceAll('"', '').trim()));
}

export function namesResponse(key: string): boolean {
  return USUAL_NAMES.response.some((name) => normalizeKey(name) === normalizeKey(key));
}
