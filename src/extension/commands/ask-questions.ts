import * as vscode from 'vscode';
import { answerPatch } from '../../model/panel-api';
import type { Question } from '../../model/user-error';
import { asLabel, asNotification } from '../plain-text';
import type { FileResults, Work } from '../results/file-results';

/** Asks, and saves, whatever stands between the user and a result. Resolves once there is nothing more to ask. */
export async function askQuestions(results: FileResults, what: Work): Promise<void> {
  for (;;) {
    await results[what].finished();
    const question = results[what].state.failure?.question;
    if (!question || question.candidates.length === 0 || !results.isShown) return;
    const answer = await ask(results, what, question);
    if (answer === undefined) return;
    await results.changeSettings(() => answerPatch(question, answer));
  }
}

async function ask(results: FileResults, what: Work, question: Question): Promise<string | undefined> {
  // The panel offers the same choice; an answer given there closes this one.
  const outdated = new vscode.CancellationTokenSource();
  const listener = results.changed.event(() => {
    if (results[what].state.failure?.question !== question || !results.isShown) outdated.cancel();
  });
  const items = question.candidates.map(({ value, detail = '' }) => ({
    value,
    label: asLabel(value),
    description: asLabel(detail),
  }));
  const options = { title: asLabel(results.name), placeHolder: asNotification(question.prompt), ignoreFocusOut: true };
  const picked = await vscode.window.showQuickPick(items, options, outdated.token);
  vscode.Disposable.from(listener, outdated).dispose();
  return picked?.value;
}
