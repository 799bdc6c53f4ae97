import * as vscode from 'vscode';
import {
  parseAddress,
  passwordIn,
  tableChoiceOf,
  type Address,
  type Login,
  type TableChoice,
} from '../../model/database';
import { UserError } from '../../model/message';
import { settingsFileName } from '../../model/project';

const agreedKey = 'agreedTables';

/** A password belongs to one user on one server, and is never sent with less protection than it was typed for. */
const secretKeyOf = ({ format, user, server, hasTls, authorities }: Address): string =>
  JSON.stringify([format, user, server, hasTls, authorities]);

/** Another query is another question, since a query can call the server's functions. */
const keyOf = (address: Address, choice: TableChoice): string =>
  JSON.stringify([secretKeyOf(address), address.database, tableChoiceOf(address, choice)]);

/** Decides which connections are made, and holds their passwords. */
export class DatabaseAccess {
  /** What the user has asked for in this window. A panel that is restored has not been asked for. */
  private readonly asked = new Set<string>();

  constructor(private readonly context: vscode.ExtensionContext) {}

  readonly gatekeeper = async (address: Address, choice: TableChoice): Promise<Login> => {
    const { isTrusted } = vscode.workspace;
    if (!isTrusted || !this.asked.has(keyOf(address, choice)))
      throw new UserError('notAsked', [address.server, !isTrusted]);
    const password = (await this.context.secrets.get(secretKeyOf(address))) ?? passwordIn(process.env, address);
    return { password, folder: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath };
  };

  /** Whether the user wants this connection. Having typed it says so; one from `blindspot.json` is asked about once. */
  async ask(url: string, choice: TableChoice, isTyped = false): Promise<boolean> {
    const address = parseAddress(url);
    if (!vscode.workspace.isTrusted) throw new UserError('notAsked', [address.server, true]);
    const [key, agreed] = [keyOf(address, choice), this.context.workspaceState.get<string[]>(agreedKey, [])];
    if (!agreed.includes(key)) {
      if (!isTyped && !(await confirm(address, tableChoiceOf(address, choice)))) return false;
      await this.context.workspaceState.update(agreedKey, [...agreed, key]);
    }
    this.asked.add(key);
    return true;
  }

  /** After a login was refused. False where the user gives none. */
  async askForPassword(url: string): Promise<boolean> {
    const address = parseAddress(url);
    const password = await vscode.window.showInputBox({
      title: `Password for ${address.server}`,
      prompt: "The login was refused. A password is kept in the editor's secret storage; an empty one removes it.",
      password: true,
      ignoreFocusOut: true,
    });
    if (password) await this.context.secrets.store(secretKeyOf(address), password);
    if (password === '') await this.context.secrets.delete(secretKeyOf(address));
    return Boolean(password);
  }
}

async function confirm(address: Address, { table, sql }: TableChoice): Promise<boolean> {
  const login = passwordIn(process.env, address) ? 'The password in your environment' : 'Your login';
  const trusting = address.authorities ? `, trusting the authority in ${address.authorities}` : '';
  const detail = `${settingsFileName} names this server. ${login} will be sent to it${address.hasTls ? trusting : ' without TLS'}, to read:\n\n${table ?? sql}`;
  return (
    (await vscode.window.showWarningMessage(`Connect to ${address.server}?`, { modal: true, detail }, 'Connect')) !==
    undefined
  );
}
