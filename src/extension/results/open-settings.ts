import * as vscode from 'vscode';
import { UserError } from '../../model/message';
import type { SettingsText } from '../../project/settings-file';

/** The file's text in the editor, where that has unsaved edits. A write to disk would go behind them and end in a conflict. */
export function unsavedText(path: string): SettingsText | undefined {
  const address = vscode.Uri.file(path).toString();
  const document = vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.toString() === address);
  return (
    document && {
      read: async () => document.getText(),
      async write(content) {
        const edit = new vscode.WorkspaceEdit();
        edit.replace(document.uri, document.validateRange(new vscode.Range(0, 0, document.lineCount, 0)), content);
        if (!(await vscode.workspace.applyEdit(edit)) || !(await document.save()))
          throw new UserError('settingsUnsaved', [path]);
      },
    }
  );
}
