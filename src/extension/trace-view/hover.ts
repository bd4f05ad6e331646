import * as vscode from 'vscode';
import type { Explanation } from '../../document/explain';
import { printable } from '../../document/printable';

export function toHover(explanations: Explanation[]): vscode.Hover | undefined {
  const paragraphs = explanations.map(
    ({ title, lines }) => new vscode.MarkdownString([`**${escape(title)}**`, ...lines.map(escape)].join('  \n')),
  );
  return paragraphs.length > 0 ? new vscode.Hover(paragraphs) : undefined;
}

/** `appendText` would leave bare URLs as links, and stop lines from wrapping. */
function escape(text: string): string {
  return printable(text)
    .replace(/\s+/g, ' ')
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
