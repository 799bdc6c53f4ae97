import { access, constants } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { pickOptions } from '../../model/options/option';
import { auditOptions, type AuditOptions, type RulesOptions } from '../../model/options/table';
import type { SettingsPatch } from '../../model/panel-api';
import { settingsFileName, type FileSettings } from '../../model/project';
import { asNotification } from '../plain-text';

export interface LoadedSettings {
  settings: FileSettings;
  auditOptions: AuditOptions;
  rulesOptions: RulesOptions;
}

/** One predictions file's entry in `blindspot.json`. */
export class SavedSettings {
  private root: string;
  /** Where nothing can be saved, as on a read-only share, choices last as long as the window. */
  private unsaved?: FileSettings;

  constructor(private readonly file: string) {
    this.root = this.workspaceRoot ?? dirname(file);
  }

  get path(): string {
    return join(this.root, settingsFileName);
  }

  async load(): Promise<LoadedSettings> {
    const project = await import('../../project/settings-file');
    const settings = this.unsaved ?? (await project.loadFileSettings(await this.findRoot(), this.file));
    return {
      settings,
      auditOptions: pickOptions(auditOptions, settings),
      rulesOptions: project.rulesOptionsOf(settings),
    };
  }

  /** `patchOf` gets the settings as they are saved at that moment. */
  async update(patchOf: (settings: FileSettings) => SettingsPatch): Promise<void> {
    const project = await import('../../project/settings-file');
    const root = await this.findRoot();
    const isWritable = await access(root, constants.W_OK).then(
      () => true,
      () => false,
    );
    if (isWritable && !this.unsaved) return void (await project.updateFileSettings(root, this.file, patchOf));
    const { settings } = await this.load();
    if (!this.unsaved)
      void vscode.window.showWarningMessage(
        asNotification(`${root} is read-only, so your choices last only until this window closes.`),
      );
    const entries = Object.entries({ ...settings, ...patchOf(settings) });
    this.unsaved = Object.fromEntries(entries.filter(([, value]) => value !== null));
  }

  private get workspaceRoot(): string | undefined {
    return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(dirname(this.file)))?.uri.fsPath;
  }

  /** That of the `blindspot.json` that the command line would use; a new entry goes to the workspace root. */
  private async findRoot(): Promise<string> {
    const { rootListing } = await import('../../project/settings-file');
    const usual = this.workspaceRoot ?? dirname(this.file);
    return (this.root = (await rootListing([usual], this.file)) ?? usual);
  }
}
