import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FieldPreview } from '../../results/formats/preview';
import type { Field, FieldMapping } from '../../results/source';

const QUESTIONS: { field: Field; ask: string; none?: string }[] = [
  { field: 'problem', ask: 'Which field holds the problem?' },
  { field: 'response', ask: "Which field holds the model's response?", none: 'None: the file holds only problems' },
  { field: 'solution', ask: 'Which field holds the worked reference solution?', none: 'None' },
  { field: 'answer', ask: 'Which field holds the right answer?', none: 'None' },
];

/** Asks for each main field, showing what the file has in it. Undefined if the user gives up. */
export async function askForFields(
  uri: vscode.Uri,
  previews: FieldPreview[],
  inUse: FieldMapping,
): Promise<FieldMapping | undefined> {
  const current: FieldMapping = { ...inUse, problem: inUse.problem ?? inUse.question ?? inUse.prompt };
  const chosen: FieldMapping = {};
  for (const [step, { field, ask, none }] of QUESTIONS.entries()) {
    const taken = new Set(Object.values(chosen));
    const rank = ({ path, short }: FieldPreview): number =>
      path === current[field] ? 0 : short === (field === 'answer') ? 1 : 2;
    const items = previews
      // One conversation holds both the problem and the response.
      .filter(
        ({ path }) =>
          !taken.has(path) || (field === 'response' && previews.some((other) => other.path.startsWith(`${path}[`))),
      )
      .sort((a, b) => rank(a) - rank(b))
      .map(({ path, preview }) => ({
        path,
        label: withoutIcons(path),
        description: path === current[field] ? 'in use' : undefined,
        detail: withoutIcons(preview),
      }));
    const nothing = none ? [{ path: '', label: none }] : [];
    // A wrong reference misgrades every trace, so for those Enter alone chooses none.
    const noneFirst = step >= 2 && !current[field];
    const picked = await vscode.window.showQuickPick(noneFirst ? [...nothing, ...items] : [...items, ...nothing], {
      title: `Fields of ${basename(uri.fsPath)} (${step + 1}/${QUESTIONS.length})`,
      placeHolder: ask,
      matchOnDetail: true,
      ignoreFocusOut: true,
    });
    if (!picked) return undefined;
    chosen[field] = picked.path;
  }
  return chosen.problem === inUse.problem && inUse.question ? { ...chosen, question: inUse.question } : chosen;
}

/** A quick pick draws `$(name)` as an icon, and LaTeX is full of `$(`. */
function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}
