import * as vscode from 'vscode';
import { type DocumentSpan, toDocument, toField } from '../../document/document';
import { explainAt, parametersAt } from '../../document/explain';
import { MARKS } from '../../document/legend';
import { brief } from '../../document/phrases';
import { printable } from '../../document/printable';
import { resultsFileOf, SCHEME } from './address';
import { toHover } from './hover';
import type { Page } from './page';
import type { Pages } from './pages';
import { toRange } from './ranges';

/** Hover, Go to Definition, outline, folding and the offer to set an unknown modulus. */
export function registerLanguage(pages: Pages): vscode.Disposable {
  const { languages } = vscode;
  const traces = { scheme: SCHEME };
  return vscode.Disposable.from(
    languages.registerHoverProvider(traces, {
      async provideHover(text, position) {
        const { document, analysis } = await pages.get(text.uri);
        const at = toField(document, text.offsetAt(position));
        return at && toHover(explainAt(analysis, at, { faultIsShown: true }));
      },
    }),
    languages.registerDefinitionProvider(traces, {
      provideDefinition: async (text, position) => definitions(await pages.get(text.uri), text, position),
    }),
    languages.registerDocumentSymbolProvider(traces, {
      provideDocumentSymbols: async (text) => outline(await pages.get(text.uri), text),
    }),
    languages.registerFoldingRangeProvider(traces, {
      async provideFoldingRanges(text) {
        const ranges = (await pages.get(text.uri)).document.sections.map((section) => toRange(text, section));
        return ranges.map(({ start, end }) => new vscode.FoldingRange(start.line, end.line));
      },
    }),
    languages.registerCodeLensProvider(traces, {
      async provideCodeLenses({ uri }) {
        const { analysis, file } = await pages.get(uri);
        if (!file || !analysis.graph?.modulusUnknown) return [];
        const command = { title: 'Set Modulus…', command: 'cotLens.setModulus', arguments: [resultsFileOf(uri)] };
        return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)];
      },
    }),
  );
}

function definitions(page: Page, text: vscode.TextDocument, position: vscode.Position): vscode.Location[] {
  const at = toField(page.document, text.offsetAt(position));
  return (at ? parametersAt(page.analysis, at) : []).flatMap(({ sentence }) => {
    const span = toDocument(page.document, { field: 'problem', ...sentence });
    return span ? [new vscode.Location(text.uri, toRange(text, span))] : [];
  });
}

function outline({ document, analysis }: Page, text: vscode.TextDocument): vscode.DocumentSymbol[] {
  const stepSymbols = (span: DocumentSpan): vscode.DocumentSymbol[] => {
    const step = span.step === undefined ? undefined : analysis.steps[span.step];
    if (!step) return [];
    const name = step.parameter ? `${step.parameter.name} = ${step.value}` : document.text.slice(span.start, span.end);
    const detail = step.check === 'wrong' ? MARKS.wrong.label : (step.role ?? '');
    const range = toRange(text, span);
    return [new vscode.DocumentSymbol(printable(brief(name)), detail, vscode.SymbolKind.Variable, range, range)];
  };
  return document.sections.map((section) => {
    const range = toRange(text, section);
    const heading = text.lineAt(range.start).range;
    const symbol = new vscode.DocumentSymbol(section.title, '', vscode.SymbolKind.Module, range, heading);
    symbol.children = document.spans
      .filter(({ start }) => section.start <= start && start < section.end)
      .flatMap(stepSymbols);
    return symbol;
  });
}
