import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FieldPreview } from '../../records/fields/preview';
import type { Field, FieldMapping } from '../../records/source';

interface Choice extends vscode.QuickPickItem {
  /** Empty for "none". Absent for "forget my choice". */
  path?: string;
}

const QUESTIONS: { field: Field; ask: string; none?: string }[] = [
  { field: 'problem', ask: 'Which field holds the problem?' },
  { field: 'response', ask: "Which field holds the model's response?", none: 'None: the file holds only problems' },
  { field: 'solution', ask: 'Which field holds the worked reference solution?', none: 'None' },
  { field: 'answer', ask: 'Which field holds the right answer?', none: 'None' },
];

const FORGET: Choice = { label: '$(discard) Forget my choice', detail: 'Find the fields by their names again.' };

/** Asks for each main field, showing what the file has in it. Empty to forget a choice; undefined on Escape. */
export async function askForFields(
  uri: vscode.Uri,
  previews: FieldPreview[],
  inUse: FieldMapping = {},
  canForget = false,
): Promise<FieldMapping | undefined> {
  const current: FieldMapping = { ...inUse, problem: inUse.problem ?? inUse.question ?? inUse.prompt };
  const chosen: FieldMapping = {};
  for (const [step, { field, ask, none }] of QUESTIONS.entries()) {
    // A conversation holds both the problem and the response, but the response is never the reference too.
    const isFree = (path?: string): boolean => field === 'response' || !Object.values(chosen).includes(path ?? '');
    const fields = choicesFor(field, previews, current[field], chosen.problem).filter(({ path }) => isFree(path));
    const others = none ? [{ path: '', label: none }] : canForget ? [FORGET] : [];
    // A wrong reference misgrades every trace, so for those Enter alone chooses none.
    const noneFirst = step >= 2 && !(current[field] && isFree(current[field]));
    const picked = await vscode.window.showQuickPick<Choice>(
      noneFirst ? [...others, ...fields] : [...fields, ...others],
      {
        title: `Fields of ${basename(uri.fsPath)} (${step + 1}/${QUESTIONS.length})`,
        placeHolder: ask,
        matchOnDetail: true,
        ignoreFocusOut: true,
      },
    );
    if (picked?.path === undefined) return picked && {};
    chosen[field] = picked.path;
  }
  return chosen.problem === inUse.problem && inUse.question ? { ...chosen, question: inUse.question } : chosen;
}

/** The one in use comes first, then those of the likely length, and the problem's own field last. */
function choicesFor(field: Field, previews: FieldPreview[], inUse?: string, problem?: string): Choice[] {
  const rank = ({ path, short }: FieldPreview): number =>
    path === problem ? 2 : short === (field === 'answer') ? 0 : 1;
  const others = previews.filter(({ path }) => path !== inUse).sort((a, b) => rank(a) - rank(b));
  return [...(inUse ? [inUse] : []), ...others.map(({ path }) => path)].map((path) => ({
    path,
    label: withoutIcons(path),
    description: path === inUse ? 'in use' : undefined,
    detail: withoutIcons(previews.find((preview) => preview.path === path)?.preview ?? ''),
  }));
}

/** A quick pick draws `$(name)` as an icon, and LaTeX is full of `$(`. */
function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}
