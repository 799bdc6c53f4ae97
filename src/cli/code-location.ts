import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, extname, join, relative } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { codeBlocksOf, type CodeBlock } from '../code-scan/code-blocks';
import { isTableName } from '../code-scan/data-files';
import { locateFiles, type Files } from '../code-scan/locate-file';
import { mainMention, pathMentions, type PathMention } from '../code-scan/path-mentions';
import { scanBlock } from '../code-scan/scan-block';
import { isAddress } from '../model/database';
import { settingsFileName } from '../model/project';
import { foldersHolding, withForwardSlashes } from '../project/paths';
import type { ReportLocation } from '../report/content';

const languageIds = new Map(Object.entries({ '.py': 'python', '.r': 'r', '.qmd': 'quarto', '.rmd': 'rmd' }));
const foreignFolder = /^(\..*|node_modules|venv|renv|site-packages|__pycache__)$/;
/** Past these the search gives up, and a result points at its file's header. */
const mostEntries = 20_000;
const largestCode = 20_000_000;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

interface LocatedBlock extends CodeBlock {
  /** The line in the file of an offset in the block. */
  lineOf(offset: number): number;
}

type Place = ReportLocation & Pick<PathMention, 'role'> & { table: string };

/** Nearest first, in a fixed order. */
async function filesUnder(root: string): Promise<string[]> {
  const folders = [root];
  const files: string[] = [];
  for (const folder of folders) {
    if (files.length + folders.length > mostEntries) break;
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
      if (entry.isFile()) files.push(withForwardSlashes(join(folder, entry.name)));
      else if (entry.isDirectory() && !foreignFolder.test(entry.name)) folders.push(join(folder, entry.name));
    }
  }
  return files;
}

/** A notebook is JSON, in which each line of a cell is normally a string on a line of its own. */
function cellsOf(text: string): LocatedBlock[] {
  const tree = parseTree(text);
  if (!tree) return [];
  const language = findNodeAtLocation(tree, ['metadata', 'kernelspec', 'language'])?.value === 'R' ? 'r' : 'python';
  return (findNodeAtLocation(tree, ['cells'])?.children ?? []).flatMap((cell) => {
    const source = findNodeAtLocation(cell, ['source']);
    if (!source || findNodeAtLocation(cell, ['cell_type'])?.value !== 'code') return [];
    const pieces = source.children ?? [source];
    const code = pieces.map(({ value }) => value).join('');
    const lineOf = (offset: number): number => lineAt(text, (pieces[lineAt(code, offset) - 1] ?? source).offset);
    return { language, text: code, offset: 0, lineOf };
  });
}

async function blocksOf(path: string): Promise<LocatedBlock[]> {
  const extension = extname(path).toLowerCase();
  const languageId = languageIds.get(extension);
  if ((!languageId && extension !== '.ipynb') || (await stat(path)).size > largestCode) return [];
  const text = await readFile(path, 'utf8');
  if (!languageId) return cellsOf(text);
  return codeBlocksOf(text, languageId).map((block) => ({
    ...block,
    lineOf: (offset) => lineAt(text, block.offset + offset),
  }));
}

/** For each table, the line of code that writes it, else one that reads it, else its own header line. */
export async function locationsOf(tables: readonly string[]): Promise<ReportLocation[]> {
  // Code scanning wants paths from the repository's root.
  const [root = process.cwd()] = await foldersHolding('.git', process.cwd());
  const paths = await filesUnder(root);
  const files: Files = {
    exists: async (path) => existsSync(path),
    list: (folder) => readdir(folder).catch(() => []),
    tables: async () => paths.filter(isTableName),
  };
  const places: Place[] = [];
  for (const path of paths) {
    const blocks = await blocksOf(path).catch(() => []);
    const bases = { folder: dirname(path), root: withForwardSlashes(root), home: withForwardSlashes(homedir()) };
    for (const mention of pathMentions(blocks.map((code) => scanBlock(code)))) {
      const { block, start, role } = mention;
      for (const table of await locateFiles(mention, bases, files))
        places.push({ table, role, path, line: blocks[block].lineOf(start) });
    }
  }
  const [listing = root] = await foldersHolding(settingsFileName, process.cwd());
  return tables.map((table) => {
    if (isAddress(table)) return { path: withForwardSlashes(relative(root, join(listing, settingsFileName))), line: 1 };
    const main = mainMention(places.filter((place) => place.table === withForwardSlashes(table)));
    return { path: withForwardSlashes(relative(root, main?.path ?? table)), line: main?.line ?? 1 };
  });
}
