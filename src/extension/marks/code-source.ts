import { homedir } from 'node:os';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Span } from '../../code-scan/code-blocks';
import { locateFiles, type Files, type Places } from '../../code-scan/locate-file';
import { mainMention, pathMentions, type PathMention } from '../../code-scan/path-mentions';
import { withForwardSlashes } from '../../project/paths';
import { scanDocuments, type ScannedBlock } from './document-scans';

/** The place in one notebook or script that stands for a file. */
export interface Site extends PathMention {
  source: CodeSource;
  document: vscode.TextDocument;
  range: vscode.Range;
  /** Where the place stands for several files: what tells this one from the others. */
  label?: string;
}

const typingPauseMs = 250;

export function rangeOfSpan(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

/** The path from the folder that all of them share. */
function labelAmong(files: readonly string[], file: string): string | undefined {
  const names = file.split('/');
  const first = names.findIndex((name, index) => files.some((other) => other.split('/')[index] !== name));
  return first < 0 ? undefined : names.slice(first).join('/');
}

/** An open notebook or script, and the existing files that it names. */
export class CodeSource {
  blocks: ScannedBlock[] = [];
  /** By the file's path. */
  sites = new Map<string, Site>();
  /** Whether it writes a table anywhere, existing or not. */
  writesTable = false;
  private timer?: NodeJS.Timeout;
  private edition = 0;

  constructor(
    readonly owner: vscode.NotebookDocument | vscode.TextDocument,
    private readonly files: Files,
    private readonly onRead: () => void,
  ) {
    this.readAgain(0);
  }

  get notebook(): vscode.NotebookDocument | undefined {
    return 'getCells' in this.owner ? this.owner : undefined;
  }

  /** An untitled one runs in the first workspace folder, if there is any. */
  get places(): Places | undefined {
    const { uri, isUntitled } = this.owner;
    const root = isUntitled ? vscode.workspace.workspaceFolders?.[0] : vscode.workspace.getWorkspaceFolder(uri);
    const folder = isUntitled ? root?.uri.fsPath : dirname(uri.fsPath);
    if (folder === undefined) return undefined;
    const [here, top, home] = [folder, root?.uri.fsPath ?? folder, homedir()].map(withForwardSlashes);
    return { folder: here, root: top, home };
  }

  /** This is all that a keystroke costs; the reading waits for a pause. */
  readAgain(delayMs = typingPauseMs): void {
    this.dispose();
    const { edition } = this;
    this.timer = setTimeout(() => void this.read(edition), delayMs);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.edition++;
  }

  private async read(edition: number): Promise<void> {
    const { owner, places } = this;
    const isEnabled = vscode.workspace.getConfiguration('blindspot.diagnostics', owner.uri).get('enabled');
    const documents = 'getCells' in owner ? owner.getCells().map(({ document }) => document) : [owner];
    const blocks = isEnabled ? await scanDocuments(documents) : [];
    const mentions = pathMentions(blocks.map(({ scan }) => scan));
    const lookups = new Map<string, Promise<string[]>>();
    const located = await Promise.all(
      mentions.map(async (mention) => {
        const key = `${mention.isSeries} ${mention.path}`;
        if (places && !lookups.has(key)) lookups.set(key, locateFiles(mention, places, this.files));
        return { ...mention, files: (await lookups.get(key)) ?? [] };
      }),
    );
    if (edition !== this.edition) return;
    this.blocks = blocks;
    this.writesTable = mentions.some(({ role }) => role === 'write');
    this.sites = new Map();
    for (const file of new Set(located.flatMap(({ files }) => files))) {
      const mention = mainMention(located.filter(({ files }) => files.includes(file)));
      if (!mention) continue;
      const { document } = blocks[mention.block];
      const site = {
        ...mention,
        source: this,
        document,
        range: rangeOfSpan(document, mention),
        label: labelAmong(mention.files, file),
      };
      this.sites.set(vscode.Uri.file(file).fsPath, site);
    }
    this.onRead();
  }
}
