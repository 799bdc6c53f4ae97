import { access, constants, readFile, realpath } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import { isAddress } from '../model/database';
import { message, refuseWriting, UserError } from '../model/message';
import { settingsVersion } from '../model/options/settings-schema';
import { pathOptions } from '../model/options/table';
import type { SettingsPatch } from '../model/panel-api';
import { settingsFileName, type FileSettings } from '../model/project';
import { editJson } from './json-edits';
import { withPatch } from './patches';
import { exists, foldersHolding, withForwardSlashes } from './paths';
import { errorIn, parseDocument, readEntry, type Entry, type SettingsDocument } from './settings-document';

export interface Listing {
  document: SettingsDocument;
  key: string;
}

/** Where the text of a `blindspot.json` is held. */
export interface SettingsText {
  read(): Promise<string>;
  write(content: string): Promise<void>;
}

const byteOrderMark = '\uFEFF';
const newDocument = `{\n  "version": ${settingsVersion},\n  "files": {}\n}\n`;

const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => path);
const toAbsolute = (root: string, path: string): string =>
  isAddress(path) ? path : resolve(root, path.replaceAll('\\', '/'));
const toRelative = (root: string, path: string): string =>
  isAddress(path) ? path : withForwardSlashes(relative(root, resolve(root, path)));

async function readText(path: string): Promise<string> {
  if (!(await exists(path))) return '';
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new UserError('settingsUnreadable', [path, String(error.code)]);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UserError('settingsNotUtf8', [path]);
  }
}

function onDisk(root: string): SettingsText {
  const path = join(root, settingsFileName);
  return { read: () => readText(path), write: (content) => save(path, content) };
}

export async function readDocument(root: string, held = onDisk(root)): Promise<SettingsDocument & { mark: string }> {
  const path = join(root, settingsFileName);
  const content = await held.read();
  const mark = content.startsWith(byteOrderMark) ? byteOrderMark : '';
  return { ...parseDocument(path, content.trim() === '' ? newDocument : content.slice(mark.length)), mark };
}

export function fileOfKey(document: SettingsDocument, key: string): string {
  return toAbsolute(dirname(document.path), key);
}

/** The document itself and every file that it names, in faulty entries too. No report may overwrite these. */
export function namedFiles(document: SettingsDocument): string[] {
  const pathsOf = (key: string): unknown[] =>
    pathOptions.map((option) => findNodeAtLocation(document.tree, ['files', key, option])?.value);
  const paths = [...document.keys, ...document.keys.flatMap(pathsOf)].filter((path) => typeof path === 'string');
  return [document.path, ...paths.map((path) => fileOfKey(document, path))];
}

/** However the key is spelt. A link to a file shares that file's entry unless it has its own. */
export async function keyOfFile(document: SettingsDocument, file: string): Promise<string | undefined> {
  const wanted = isAddress(file) ? file : resolve(dirname(document.path), file);
  const [key, repeat] = document.keys.filter((candidate) => fileOfKey(document, candidate) === wanted);
  if (repeat !== undefined) throw errorIn(document, ['files', repeat], message('fileTwice', [repeat, key]));
  if (key !== undefined || isAddress(file)) return key;
  const realPaths = await Promise.all(document.keys.map((candidate) => realPathOf(fileOfKey(document, candidate))));
  return document.keys[realPaths.indexOf(await realPathOf(wanted))];
}

function withPaths<Settings extends SettingsPatch>(settings: Settings, change: (path: string) => string): Settings {
  const changed = { ...settings };
  for (const option of pathOptions) {
    const path = settings[option];
    if (typeof path === 'string') Object.assign(changed, { [option]: change(path) });
  }
  return changed;
}

/**
 * The first `blindspot.json` that lists the file, looking upward from the file and only then from `start`, so that the
 * answer does not depend on where the editor or the command was started.
 */
export async function findListing(file: string, start: string): Promise<Listing | undefined> {
  for (const folder of new Set([isAddress(file) ? start : dirname(file), start])) {
    for (const root of await foldersHolding(settingsFileName, folder)) {
      const document = await readDocument(root);
      const key = await keyOfFile(document, file);
      if (key !== undefined) return { document, key };
    }
  }
  return undefined;
}

/** Paths come back absolute. */
export function entryOf(document: SettingsDocument, key: string): Entry {
  const entry = readEntry(document, key);
  return { ...entry, settings: withPaths(entry.settings, (path) => toAbsolute(dirname(document.path), path)) };
}

function editEntry(document: SettingsDocument, key: string, patch: SettingsPatch): string {
  const root = dirname(document.path);
  const before = document.keys.includes(key) ? readEntry(document, key).settings : undefined;
  const spellings = pathOptions.map((option) => before?.[option]).filter((path) => typeof path === 'string');
  const spell = (path: string): string =>
    spellings.find((old) => toAbsolute(root, old) === resolve(root, path)) ?? toRelative(root, path);
  const after: object = JSON.parse(JSON.stringify(withPatch(before, withPaths(patch, spell))));
  if (before) return editJson(document.text, ['files', key], before, after);
  if (Object.keys(after).length === 0) return document.text;
  const hasFiles = findNodeAtLocation(document.tree, ['files']) !== undefined;
  return editJson(document.text, [], hasFiles ? { files: {} } : {}, { files: { [key]: after } });
}

async function save(path: string, content: string): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  // Renaming over a file would ignore that it is read-only.
  if (await exists(path)) await access(path, constants.W_OK).catch(refuseWriting(path));
  await writeAtomically(path, content).catch(refuseWriting(path));
}

let lastUpdate: Promise<unknown> = Promise.resolve();

/**
 * Updates run one at a time, so that a patch that depends on the current settings, such as one more pin, sees the updates
 * before it. A file that cannot be understood is reported and left as it is.
 */
export function updateFileSettings(
  root: string,
  file: string,
  patchOf: (current: FileSettings) => SettingsPatch,
  held = onDisk(root),
): Promise<FileSettings> {
  const update = lastUpdate.then(async () => {
    const document = await readDocument(root, held);
    const key = (await keyOfFile(document, file)) ?? toRelative(root, file);
    const settingsIn = (version: SettingsDocument): FileSettings =>
      version.keys.includes(key) ? entryOf(version, key).settings : {};
    const text = editEntry(document, key, patchOf(settingsIn(document)));
    const settings = settingsIn(parseDocument(document.path, text));
    if (text !== document.text) await held.write(document.mark + text);
    return settings;
  });
  lastUpdate = update.catch(() => undefined);
  return update;
}
