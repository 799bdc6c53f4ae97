import * as vscode from 'vscode';
import { hasCode } from '../../model/message';
import { answerPatch, type SettingsPatch, type Work } from '../../model/panel-api';
import { questionOf, type Question } from '../../present/say';
import { asLabel, asNotification } from '../plain-text';
import type { FileResults } from '../results/file-results';
import { pickTable } from './choose-file';

/** Asks, and saves, whatever stands between the user and a result. Resolves once there is nothing more to ask. */
export async function askQuestions(results: FileResults, what: Work): Promise<void> {
  for (;;) {
    await results.runs[what].finished();
    const question = questionOf(results.runs[what].state.failure);
    if (!question || !results.isShown) return;
    const patch = await ask(results, what, question);
    if (!patch) return;
    await results.changeSettings(() => patch);
  }
}

async function ask(results: FileResults, what: Work, question: Question): Promise<SettingsPatch | undefined> {
  // The panel offers the same choice; an answer given there closes this one.
  const { failure } = results.runs[what].state;
  const outdated = new vscode.CancellationTokenSource();
  const listener = results.changed.event(() => {
    if (results.runs[what].state.failure !== failure || !results.isShown) outdated.cancel();
  });
  const items: (vscode.QuickPickItem & { value?: string })[] = question.answers.map(({ value, detail }) => ({
    value,
    label: asLabel(value),
    description: asLabel(detail),
  }));
  // Where the engine suspects a second file, that is a likelier answer than any column.
  if (hasCode(failure?.message, 'noTruth'))
    items.unshift({ label: '$(file) Another file…', description: 'holds the true values', alwaysShow: true });
  const options = { title: asLabel(results.name), placeHolder: asNotification(question.prompt), ignoreFocusOut: true };
  const picked = await vscode.window.showQuickPick(items, options, outdated.token);
  vscode.Disposable.from(listener, outdated).dispose();
  if (!picked) return undefined;
  if (picked.value !== undefined) return answerPatch(question.option, picked.value);
  const join = await pickTable('The file with the true values of the same rows', results.path);
  return join === undefined ? undefined : { join };
}
