import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import * as vscode from 'vscode';
import { isAddress } from '../../model/database';
import { fromFailure, UserError } from '../../model/message';
import { inputPaths } from '../../model/options/table';
import { withForwardSlashes } from '../../project/paths';
import { namedFiles, readDocument } from '../../project/settings-file';
import type { ReportLocation } from '../../report/content';
import { allFormats, reportFormats, type ReportFormat } from '../../report/formats';
import { exportReport } from '../../report/render';
import { writeReport } from '../../report/write-report';
import type { Site } from '../marks/code-source';
import { asNotification } from '../plain-text';
import type { FileResults } from '../results/file-results';
import { sampleFolder } from './open-sample';

interface FormatChoice extends vscode.QuickPickItem {
  format: ReportFormat;
  withRows?: boolean;
}

function formatChoices(): FormatChoice[] {
  return allFormats.flatMap((format): FormatChoice[] => {
    const { title: label, extension } = reportFormats[format];
    if (format !== 'html') return [{ label, description: `.${extension}`, format }];
    return [
      { label, description: 'one file that works offline, with no raw rows or identifying values', format },
      {
        label: `${label} with rows`,
        description: "also holds those, and each finding's worst rows",
        format,
        withRows: true,
      },
    ];
  });
}

/** A cell's line is not a line of the notebook's file, so a notebook is named as a whole. */
function locationOf({ path, saved }: FileResults, site?: Site): ReportLocation {
  const isSaved = site !== undefined && !site.source.owner.isUntitled;
  const line = isSaved && !site.source.notebook ? site.range.start.line + 1 : 1;
  return {
    path: withForwardSlashes(
      relative(dirname(saved.path), isSaved ? site.source.owner.uri.fsPath : isAddress(path) ? saved.path : path),
    ),
    line,
  };
}

async function offerToOpen(target: vscode.Uri, format: ReportFormat): Promise<void> {
  const open = format === 'html' && vscode.env.remoteName !== undefined ? 'Reveal' : 'Open';
  if (!(await vscode.window.showInformationMessage(asNotification(`Saved ${basename(target.fsPath)}.`), open))) return;
  if (open === 'Reveal') await vscode.commands.executeCommand('revealInExplorer', target);
  else if (format === 'html') await vscode.env.openExternal(target);
  else await vscode.commands.executeCommand('vscode.open', target);
}

/** Beside the predictions; but the sample lies in the extension's own storage, where nobody would look. */
function defaultFolder(path: string, context: vscode.ExtensionContext): string {
  if (!isAddress(path) && dirname(path) !== sampleFolder(context)) return dirname(path);
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
}

/** Saves what the panel shows. */
export async function saveReport(results: FileResults, context: vscode.ExtensionContext, site?: Site): Promise<void> {
  const { status, failure, result } = results.audit.state;
  const audited = status === 'done' ? result : undefined;
  const rules = results.runs.rules.state;
  const mined = rules.status === 'done' ? rules.result : undefined;
  if (!audited && !mined) throw failure ? fromFailure(failure) : new UserError('nothingToExport');

  const choice = await vscode.window.showQuickPick(formatChoices(), { title: 'Export Report', ignoreFocusOut: true });
  if (!choice) return;
  const { format, withRows } = choice;
  const { title, extension } = reportFormats[format];
  const name = `${isAddress(results.path) ? results.name.replace(/[^\w.-]+/g, '-') : results.name.replace(/\.\w+(\.gz)?$/i, '')}-audit.${extension}`;
  const defaultUri = vscode.Uri.file(join(defaultFolder(results.path, context), name));
  const target = await vscode.window.showSaveDialog({
    title: 'Export Report',
    defaultUri,
    filters: { [title]: [extension] },
  });
  if (!target) return;
  if (target.scheme !== 'file') throw new UserError('reportElsewhere');

  const pieces = await exportReport(
    format,
    {
      fileName: results.name,
      audit: audited?.audit,
      rules: mined,

      location: locationOf(results, site),
    },
    {
      engine: results.engine.api(),
      request: audited?.request ?? { file: results.path, options: {} },
      bundleFolder: context.asAbsolutePath('dist'),
      withRows,
    },
  );
  const listed = await readDocument(dirname(results.saved.path)).then(namedFiles);
  // The dialog has asked before replacing a file.
  await writeReport(target.fsPath, pieces, [...inputPaths(results.path, results.settings), ...listed], true);
  void offerToOpen(target, format);
}
