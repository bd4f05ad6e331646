import * as vscode from 'vscode';
import { type DocumentSpan, type Section, toDocument, toField } from '../../document/document';
import { explainAt, parametersAt } from '../../document/explain';
import { MARKS } from '../../document/legend';
import { brief } from '../../document/phrases';
import { printable } from '../../document/printable';
import type { Span } from '../../problem/graph';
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
        const { sections, passages } = (await pages.get(text.uri)).document;
        const ranges = [...sections, ...passages].map((section) => toRange(text, section));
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
  const headed = (section: Section, kind: vscode.SymbolKind): vscode.DocumentSymbol => {
    const range = toRange(text, section);
    return new vscode.DocumentSymbol(section.title, '', kind, range, new vscode.Range(range.start, range.start));
  };
  return document.sections.map((section) => {
    const isInside = ({ start }: Span) => section.start <= start && start < section.end;
    const children = [
      ...document.passages.filter(isInside).map((passage) => headed(passage, vscode.SymbolKind.Event)),
      ...document.spans.filter(isInside).flatMap(stepSymbols),
    ];
    return Object.assign(headed(section, vscode.SymbolKind.Module), { children });
  });
}
