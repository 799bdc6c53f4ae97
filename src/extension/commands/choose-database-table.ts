import * as vscode from 'vscode';
import { parseAddress, tableName, type TableChoice } from '../../model/database';
import { toFailure } from '../../model/message';
import { asControl, sayFailure } from '../../present/say';
import { inputOf, listedTables } from '../../project/tables';
import { asLabel } from '../plain-text';

const title = 'Audit a Database Table';

export interface ChosenTable {
  /** Its key in `blindspot.json`. */
  key: string;
  choice: TableChoice;
  isTyped?: true;
}

function mistakeIn(url: string): string | undefined {
  try {
    return void parseAddress(url.trim());
  } catch (error) {
    return sayFailure(toFailure(error), asControl);
  }
}

async function typeTable(root?: string): Promise<ChosenTable | undefined> {
  const url = await vscode.window.showInputBox({
    ...{ title, ignoreFocusOut: true, validateInput: mistakeIn },
    prompt: 'The URL of a PostgreSQL database or of a Spark Thrift server, without a password',
    placeHolder: 'postgresql://USER@HOST:PORT/DB or hive2://USER@HOST:PORT/DB',
  });
  const rows =
    url &&
    (await vscode.window.showInputBox({
      title,
      ignoreFocusOut: true,
      prompt: 'A table, or a query that gives the rows',
      placeHolder: 'analytics.scores, or SELECT …',
    }));
  if (!url || !rows?.trim()) return undefined;
  const choice = /^\W*(select|with|table|values|from)\s/i.test(rows) ? { sql: rows.trim() } : { table: rows.trim() };
  return { key: await inputOf(url.trim(), choice, root), choice, isTyped: true };
}

/** One that `blindspot.json` lists, or a new one. Undefined where the user backs out. */
export async function chooseDatabaseTable(): Promise<ChosenTable | undefined> {
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const listed = root === undefined ? [] : await listedTables(root);
  if (listed.length === 0) return typeTable(root);
  const items = listed.map((table) => ({
    table,
    label: asLabel(tableName(table.key, table.choice)),
    description: asLabel(table.key.split('#')[0]),
  }));
  const another = { table: undefined, label: '$(add) Another table…', alwaysShow: true };
  const picked = await vscode.window.showQuickPick([...items, another], { title, matchOnDescription: true });
  return picked && (picked.table ?? typeTable(root));
}
