import * as vscode from 'vscode';
import { pathOptions } from '../../model/options/table';
import { toolCallTexts } from '../../present/tool-call';
import { asMarkdown } from '../plain-text';

/** The editor passes on whatever the chat model wrote, so the input is checked only when it is used. */
export function registerAuditTool(workerPath: string): vscode.Disposable {
  return vscode.lm.registerTool<Record<string, unknown>>('blindspot_audit', {
    prepareInvocation({ input }) {
      const files = ['file', ...pathOptions].map((key) => input[key]).filter((path) => typeof path === 'string');
      const { title, question, progress } = toolCallTexts(files.map(asMarkdown));
      return {
        invocationMessage: new vscode.MarkdownString(progress),
        confirmationMessages: { title, message: new vscode.MarkdownString(question) },
      };
    },

    async invoke({ input }, token) {
      const { answerCall } = await import('./answer-call');
      const controller = new AbortController();
      if (token.isCancellationRequested) controller.abort();
      const listener = token.onCancellationRequested(() => controller.abort());
      const answer = await answerCall(input, workerPath, controller.signal).finally(() => listener.dispose());
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(answer)]);
    },
  });
}
