import { basename } from 'node:path';
import * as vscode from 'vscode';
import { isAddress } from '../../model/database';
import { hasCode } from '../../model/message';
import { endComparison, noComparison, type SettingsPatch } from '../../model/panel-api';
import { asLabel, asNotification } from '../plain-text';
import type { FileResults } from '../results/file-results';
import { askQuestions } from './ask-questions';
import { pickTable, tableItem } from './choose-file';

type Choice = vscode.QuickPickItem & { patch?: SettingsPatch; isReference?: true };

/** The failures of a baseline's file whose rows are other rows. */
const otherRowCodes = ['otherRowCount', 'unpairedByKey', 'otherOrder', 'otherTruth', 'noSharedKey'] as const;

/** Asks for the baseline, a column or another file, and saves it. False where the user backs out. */
export async function chooseBaseline(results: FileResults): Promise<boolean> {
  await askQuestions(results, 'audit');
  const options = { title: 'Compare Models', placeHolder: "Where are the baseline model's predictions?" };
  const choice = await vscode.window.showQuickPick(choicesOf(results), { ...options, ignoreFocusOut: true });
  if (!choice) return false;
  const { patch } = choice;
  if (choice.isReference) return chooseReference(results);
  if (patch) {
    await results.changeSettings(() => patch);
    return patch.baseline !== null;
  }
  return chooseBaselineFile(results);
}

/** False where the user backs out. */
export async function chooseBaselineFile(results: FileResults): Promise<boolean> {
  const baselineFile = await pickTable("The baseline model's predictions for the same rows", results.path);
  if (baselineFile !== undefined) await setBaselineFile(results, baselineFile);
  return baselineFile !== undefined;
}

/** False where the user backs out. */
export async function chooseReference(results: FileResults): Promise<boolean> {
  const reference = await pickTable('The rows to compare with, such as an earlier period', results.path);
  if (reference !== undefined) await results.changeSettings(() => ({ ...noComparison, reference }));
  return reference !== undefined;
}

export function setBaselineFile(results: FileResults, baselineFile: string): Promise<void> {
  return results.changeSettings(() => ({ ...noComparison, baselineFile }));
}

/** Where the baseline's file turned out to hold other rows, offers to take it as a reference. */
export async function offerReference(results: FileResults): Promise<void> {
  const [{ baselineFile }, { failure }] = [results.settings, results.audit.state];
  if (baselineFile === undefined || !otherRowCodes.some((code) => hasCode(failure?.message, code))) return;
  const text = `${basename(baselineFile)} holds other rows. Look for what has changed since those?`;
  if (await vscode.window.showInformationMessage(asNotification(text), 'Use as Reference'))
    await results.changeSettings(() => ({ ...noComparison, reference: baselineFile }));
}

/** Of two selected files, the new model's and then the baseline's. */
export async function orderModels(paths: readonly string[]): Promise<string[] | undefined> {
  const options = { title: 'Compare Models', placeHolder: 'Which is the new model? The other is the baseline.' };
  const picked = await vscode.window.showQuickPick(paths.map(tableItem), options);
  return picked && [picked.path, ...paths.filter((path) => path !== picked.path)];
}

function choicesOf({ earlier: { whole }, columns, settings, path }: FileResults): Choice[] {
  const roles = whole?.audit.roles;
  const models = roles?.otherModels ?? [];
  const others = (whole?.candidates?.baseline ?? columns.map(({ name }) => name)).filter(
    (name) => !models.includes(name),
  );
  const otherRows: Choice = {
    label: '$(history) Other rows…',
    description: 'such as an earlier period or another site',
    isReference: true,
  };
  const files = [
    { label: '$(file) Another file…', description: 'with the same rows' },
    ...(settings.test === undefined ? [otherRows] : []),
  ];
  const column = (name: string): Choice => ({ label: asLabel(name), patch: { ...noComparison, baseline: name } });
  const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const isComparing = roles?.baseline !== undefined || Object.keys(noComparison).some((key) => key in settings);
  return [
    heading('other models'),
    ...models.map(column),
    ...(isAddress(path) ? [] : files),
    ...(isComparing ? [{ label: '$(close) Stop comparing', patch: endComparison(roles) }] : []),
    heading('other columns'),
    ...others.map(column),
  ];
}
