import type { Candidates } from '../fields/field-finder';

const names = (list: string): string[] => list.split(' ');

/** What a data set calls its columns. Names that can only mean the gold answer come before plain `answer`. */
const DATA_SET = {
  problem: names('problem problem_text problem_statement'),
  question: names('question question_text'),
  solution: names(
    'solution correct_solution reference_solution gold_solution ground_truth_solution gt_solution gt_cot ' +
      'ground_truth reference gold target answer',
  ),
  answer: names(
    'gold_answer correct_answer expected_answer reference_answer true_answer gt_answer ground_truth_answer ' +
      'ground_truth gold gt expected target reference answer solution final_answer answer_key answer_index answer_idx label',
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

/** Fields that often hold only an extracted answer, such as `prediction`, come last among the responses. */
export const USUAL_NAMES = {
  ...anywhere,
  answer: [...anywhere.answer, 'reward_model.ground_truth'],
  prompt: [...names('prompt origin_prompt input query instruction'), ...CONVERSATIONS],
  response: [
    ...names(
      'response responses model_response model_responses llm_response completion completions generation ' +
        'generations model_generation model_output model_outputs llm_output output outputs generated_text ' +
        'generated_solution model_solution raw_response raw_output reply choices samples',
    ),
    ...CONVERSATIONS,
    ...names('prediction predictions model_answer llm_answer generated_answer'),
  ],
  reasoning: names('reasoning reasoning_content thinking model_reasoning'),
  sample: names('sample'),
  model: names('model model_name model_id generator response.model'),
  setting: names('setting'),
  finish: names('finish finish_reason finish_reasons stop_reason done_reason'),
  error: names('error'),
  tokens: names(
    'usage.completion_tokens usage.output_tokens response.usage.completion_tokens completion_tokens output_tokens ' +
      'eval_count',
  ),
  verdict: names('verdict correct is_correct correctness correctness_math_verify evaluation_result exact_match score'),
} satisfies Candidates;
