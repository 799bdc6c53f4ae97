import * as vscode from 'vscode';
import type { SettingsPatch } from '../../model/panel-api';
import { asLabel } from '../plain-text';
import type { FileResults } from '../results/file-results';
import { askQuestions } from './ask-questions';
import { pickTable, tableItem } from './choose-file';

type Choice = vscode.QuickPickItem & { patch?: SettingsPatch };

const noBaseline = { baseline: null, baselineFile: null };

/** Asks for the baseline, a column or another file, and saves it. False where the user backs out. */
export async function chooseBaseline(results: FileResults): Promise<boolean> {
  await askQuestions(results, 'audit');
  const options = { title: 'Compare Models', placeHolder: "Where are the baseline model's predictions?" };
  const choice = await vscode.window.showQuickPick(choicesOf(results), { ...options, ignoreFocusOut: true });
  if (!choice) return false;
  const { patch } = choice;
  if (patch) {
    await results.changeSettings(() => patch);
    return patch !== noBaseline;
  }
  const baselineFile = await pickTable("The baseline model's predictions for the same rows", results.path);
  if (baselineFile !== undefined) await setBaselineFile(results, baselineFile);
  return baselineFile !== undefined;
}

export function setBaselineFile(results: FileResults, baselineFile: string): Promise<void> {
  return results.changeSettings(() => ({ ...noBaseline, baselineFile }));
}

/** Of two selected files, the new model's and then the baseline's. */
export async function orderModels(paths: readonly string[]): Promise<string[] | undefined> {
  const options = { title: 'Compare Models', placeHolder: 'Which is the new model? The other is the baseline.' };
  const picked = await vscode.window.showQuickPick(paths.map(tableItem), options);
  return picked && [picked.path, ...paths.filter((path) => path !== picked.path)];
}

function choicesOf({ whole, columns, settings }: FileResults): Choice[] {
  const roles = whole?.audit.roles;
  const models = roles?.otherModels ?? [];
  const taken = [roles?.truth, roles?.prediction, roles?.score, ...models];
  const others = columns.filter(({ name, kind }) => !taken.includes(name) && kind !== 'date' && kind !== 'text');
  const column = (name: string): Choice => ({ label: asLabel(name), patch: { ...noBaseline, baseline: name } });
  const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const isComparing = settings.baseline !== undefined || settings.baselineFile !== undefined;
  return [
    heading('other models'),
    ...models.map(column),
    { label: '$(file) Another file…', description: 'with the same rows' },
    ...(isComparing ? [{ label: '$(close) Stop comparing', patch: noBaseline }] : []),
    heading('other columns'),
    ...others.map(({ name }) => column(name)),
  ];
}
