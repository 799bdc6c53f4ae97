import { setImmediate } from 'node:timers/promises';
import type * as vscode from 'vscode';
import { codeBlocksOf } from '../../code-scan/code-blocks';
import { tableExtensions } from '../../code-scan/data-files';
import type { BlockScan } from '../../code-scan/scan-block';

export interface ScannedBlock {
  document: vscode.TextDocument;
  scan: BlockScan;
}

const sliceMs = 6;
const longestCode = 2_000_000;
const relevantCode = new RegExp(
  `\\.(${tableExtensions.join('|')})\\b|parquet|dataset\\(|\\.(predict|predict_proba|decision_function)\\(`,
  'i',
);

const scans = new WeakMap<vscode.TextDocument, { version: number; languageId: string; blocks: ScannedBlock[] }>();

/**
 * Parses only the documents that changed, and gives the thread back every few milliseconds.
 * Code that cannot name a table is not parsed at all, and does not even load the parser.
 */
export async function scanDocuments(documents: readonly vscode.TextDocument[]): Promise<ScannedBlock[]> {
  if (!documents.some((document) => relevantCode.test(document.getText()))) return [];
  const { scanInSteps } = await import('../../code-scan/scan-block');
  let sliceEnd = 0;
  const all: ScannedBlock[] = [];
  for (const document of documents) {
    const { version, languageId } = document;
    let known = scans.get(document);
    if (known?.version !== version || known.languageId !== languageId) {
      known = { version, languageId, blocks: [] };
      const text = document.getText();
      for (const block of text.length > longestCode ? [] : codeBlocksOf(text, languageId)) {
        const scanning = scanInSteps(block);
        let step: IteratorResult<void, BlockScan>;
        do {
          if (performance.now() > sliceEnd) {
            await setImmediate();
            sliceEnd = performance.now() + sliceMs;
          }
          step = scanning.next();
        } while (!step.done);
        known.blocks.push({ document, scan: step.value });
      }
      scans.set(document, known);
    }
    all.push(...known.blocks);
  }
  return all;
}
