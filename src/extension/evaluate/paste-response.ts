import * as vscode from 'vscode';
import { promptOf, type Job } from '../../evaluation/jobs';
import { LONGEST_REPLY } from '../../evaluation/client/reply';
import { looksLikeReply } from '../../evaluation/resemblance';
import { formatCount } from '../../report/format';
import { choose, excerpt } from '../models/questions';

/** An input box would flatten the response to one line, so it comes from the clipboard. */
export async function askForPaste(job: Job, title: string): Promise<string> {
  const paste = { label: '$(clippy) Use the response on the clipboard' };
  const copy = { label: '$(copy) Copy the prompt', description: 'to give to a model' };
  let placeHolder = "Copy the model's response, then come back here";
  for (;;) {
    const choice = await choose([paste, copy], title, placeHolder);
    if (choice === copy) {
      await vscode.env.clipboard.writeText(promptOf(job));
      placeHolder = "The prompt is copied. Now copy the model's response, then come back here";
      continue;
    }
    const text = (await vscode.env.clipboard.readText()).replaceAll('\r\n', '\n');
    if (text.length > LONGEST_REPLY) placeHolder = `A response may have up to ${formatCount(LONGEST_REPLY)} characters`;
    else if (!text.trim() || text === promptOf(job)) placeHolder = 'The clipboard holds no response yet';
    else if (looksLikeReply(text, job.problem.problem) || (await isMeant(text))) return text;
  }
}

async function isMeant(text: string): Promise<boolean> {
  const question = 'The clipboard does not look like a response to this problem. Save it as one?';
  return Boolean(
    await vscode.window.showInformationMessage(question, { modal: true, detail: excerpt(text) }, 'Save It'),
  );
}
