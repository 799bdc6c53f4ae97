import { access, constants } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { isAddress, type TableChoice } from '../../model/database';
import { toFailure } from '../../model/message';
import type { SettingsPatch } from '../../model/panel-api';
import { settingsFileName, type FileSettings } from '../../model/project';
import { withPatch } from '../../project/patches';
import type { Listing } from '../../project/settings-file';
import { asNotification } from '../plain-text';
import { unsavedText } from './open-settings';

/** One predictions file's entry in `blindspot.json`. */
export class SettingsEntry {
  /** The `blindspot.json` that the command line would use; a new entry goes to the workspace root. */
  path: string;
  /** A database's table or query that the user typed. It is saved with the first choice, so that a typo makes no entry. */
  typed?: TableChoice;
  /** Where nothing can be saved, as on a read-only share, choices last as long as the window. */
  private unsaved?: FileSettings;

  constructor(private readonly file: string) {
    this.path = join(this.usualRoot, settingsFileName);
  }

  async load(): Promise<FileSettings> {
    if (this.unsaved) return this.unsaved;
    const { entryOf } = await import('../../project/settings-file');
    const listing = await this.locate();
    return listing ? entryOf(listing.document, listing.key).settings : { ...this.typed };
  }

  /** `patchOf` gets the settings as they are saved at that moment. */
  async update(patchOf: (settings: FileSettings) => SettingsPatch): Promise<void> {
    const { updateFileSettings } = await import('../../project/settings-file');
    const typed = (await this.locate()) ? {} : this.typed;
    const root = dirname(this.path);
    const isWritable = await access(root, constants.W_OK).then(
      () => true,
      () => false,
    );
    if (isWritable && !this.unsaved)
      return void (await updateFileSettings(
        root,
        this.file,
        (saved) => ({ ...typed, ...patchOf(saved) }),
        unsavedText(this.path),
      ));
    const settings = await this.load();
    if (!this.unsaved)
      void vscode.window.showWarningMessage(
        asNotification(`${root} is read-only, so your choices last only until this window closes.`),
      );
    this.unsaved = withPatch(settings, patchOf(settings));
  }

  private get usualRoot(): string {
    if (isAddress(this.file)) return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
    const folder = dirname(this.file);
    return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder))?.uri.fsPath ?? folder;
  }

  /** Brings `path` up to date. */
  private async locate(): Promise<Listing | undefined> {
    const { settingsPathOf } = await import('../../project/settings-mistakes');
    const { findListing } = await import('../../project/settings-file');
    const listing = await findListing(this.file, this.usualRoot).catch((error: unknown) => {
      // It must be watched, so that its mending is noticed.
      this.path = settingsPathOf(toFailure(error)) ?? this.path;
      throw error;
    });
    this.path = listing?.document.path ?? join(this.usualRoot, settingsFileName);
    return listing;
  }
}
