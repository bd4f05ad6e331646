/** What harnesses and chat templates put around a problem. The problem follows the last `opener`. */
interface Frame {
  /** A prompt has this frame only if it starts so. */
  start?: RegExp;
  opener?: RegExp;
  /** And only if it ends so. */
  ending?: RegExp;
}

/** No ending is longer than this. */
const TAIL = 200;

const labelled = (label: string): Frame => ({
  start: new RegExp(`^${label}:`),
  opener: new RegExp(`^${label}:\\s*`, 'gm'),
  ending: /\n(?:Answer|A|Solution):\s*$/,
});

/** From the outside in. To add a frame, add a row. */
const FRAMES: Frame[] = [
  // A chat template, with or without its special tokens
  {
    opener: /(?:^|<\|im_start\|>)user\n+|<｜User｜>/gm,
    ending: /(?:(?:<\|im_end\|>)?\n?(?:<\|im_start\|>)?assistant\n|<｜Assistant｜>)\s*(?:<think>\s*)?$/,
  },
  // Worked examples that are labelled like the problem
  ...['Question', 'Q', 'Problem'].map(labelled),
  // EvalScope's examples
  { start: /^Here are some examples of how to solve similar problems:/, opener: /^ANSWER: .*\n\n|^Problem:\n/gm },
  // The instructions that EvalScope, Qwen and verl add
  { ending: /\sPlease reason step by step, and put your final answer within \\boxed\{\}\.\s*$/ },
  { ending: /\sLet's think step by step and output the final answer (?:after "####"|within \\boxed\{\})\.\s*$/ },
];

/** The problem inside a prompt, so that it pairs with the same problem from another harness. */
export function withoutFrames(prompt: string): string {
  return FRAMES.reduce(withoutFrame, prompt);
}

function withoutFrame(text: string, { start, opener, ending }: Frame): string {
  if (start && !start.test(text)) return text;
  const closing = ending ? ending.exec(text.slice(-TAIL))?.[0] : '';
  if (closing === undefined) return text;
  const body = text.slice(0, text.length - closing.length);
  let from = opener ? undefined : 0;
  if (opener) for (const match of body.matchAll(opener)) from = match.index + match[0].length;
  return (from !== undefined && body.slice(from).trim()) || text;
}
