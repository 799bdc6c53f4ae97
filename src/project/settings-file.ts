import { access, constants, lstat, readFile, realpath } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import { message } from '../model/message';
import { pickOptions } from '../model/options/option';
import { inputOptions, miningOptions, pathOptions, type RulesOptions } from '../model/options/table';
import type { SettingsPatch } from '../model/panel-api';
import { settingsFileName, type FileSettings } from '../model/project';
import { UserError } from '../model/user-error';
import { editJson } from './json-edits';
import { settingsVersion } from './schema';
import { errorIn, parseDocument, readEntry, type Entry, type SettingsDocument } from './settings-document';

const byteOrderMark = '\uFEFF';
const newDocument = `{\n  "version": ${settingsVersion},\n  "files": {}\n}\n`;

const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);
const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => path);
const toAbsolute = (root: string, path: string): string => resolve(root, path.replaceAll('\\', '/'));
const toRelative = (root: string, path: string): string => relative(root, resolve(root, path)).replaceAll(sep, '/');

/** The nearest folder at or above `folder` that holds a `blindspot.json`. */
export async function findProjectRoot(folder: string): Promise<string | undefined> {
  if (await exists(join(folder, settingsFileName))) return folder;
  return dirname(folder) === folder ? undefined : findProjectRoot(dirname(folder));
}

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

export async function readDocument(root: string): Promise<SettingsDocument & { mark: string }> {
  const path = join(root, settingsFileName);
  const content = await readText(path);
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
  const wanted = resolve(dirname(document.path), file);
  const [key, repeat] = document.keys.filter((candidate) => fileOfKey(document, candidate) === wanted);
  if (repeat !== undefined) throw errorIn(document, ['files', repeat], message('fileTwice', [repeat, key]));
  if (key !== undefined) return key;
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
 * The folder of the first `blindspot.json` that lists the file, looking upward from the file and only then from each of
 * `starts`, so that the answer does not depend on where the editor or the command was started.
 */
export async function rootListing(starts: readonly string[], file: string): Promise<string | undefined> {
  for (const start of new Set([dirname(file), ...starts])) {
    let root = await findProjectRoot(start);
    while (root !== undefined) {
      if ((await keyOfFile(await readDocument(root), file)) !== undefined) return root;
      root = dirname(root) === root ? undefined : await findProjectRoot(dirname(root));
    }
  }
  return undefined;
}

/** Paths come back absolute. */
export function entryOf(document: SettingsDocument, key: string): Entry {
  const entry = readEntry(document, key);
  return { ...entry, settings: withPaths(entry.settings, (path) => toAbsolute(dirname(document.path), path)) };
}

/** `root` is the folder of `blindspot.json`, which need not exist. Paths come back absolute. */
export async function loadFileSettings(root: string, file: string): Promise<FileSettings> {
  const document = await readDocument(root);
  const key = await keyOfFile(document, file);
  return key === undefined ? {} : entryOf(document, key).settings;
}

function editEntry(document: SettingsDocument, key: string, patch: SettingsPatch): string {
  const root = dirname(document.path);
  const before = document.keys.includes(key) ? readEntry(document, key).settings : undefined;
  const spellings = pathOptions.map((option) => before?.[option]).filter((path) => typeof path === 'string');
  const spell = (path: string): string =>
    spellings.find((old) => toAbsolute(root, old) === resolve(root, path)) ?? toRelative(root, path);
  const changes = Object.entries(withPaths(patch, spell)).filter(([, value]) => value !== undefined);
  const merged = Object.entries({ ...before, ...Object.fromEntries(changes) }).filter(([, value]) => value !== null);
  const after: unknown = JSON.parse(JSON.stringify(Object.fromEntries(merged)));
  if (before) return editJson(document.text, ['files', key], before, after);
  if (merged.length === 0) return document.text;
  const hasFiles = findNodeAtLocation(document.tree, ['files']) !== undefined;
  return editJson(document.text, [], hasFiles ? { files: {} } : {}, { files: { [key]: after } });
}

async function save(path: string, content: string): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  try {
    // Renaming over a file would ignore that it is read-only.
    if (await exists(path)) await access(path, constants.W_OK);
    await writeAtomically(path, content);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError('cannotWrite', [path, String(code)]);
  }
}

let lastUpdate: Promise<unknown> = Promise.resolve();

/**
 * Updates run one at a time. A patch that depends on the current settings, such as one more pin, is given as a function,
 * so that it sees the updates before it. A file that cannot be understood is reported and left as it is.
 */
export function updateFileSettings(
  root: string,
  file: string,
  patch: SettingsPatch | ((current: FileSettings) => SettingsPatch),
): Promise<FileSettings> {
  const update = lastUpdate.then(async () => {
    const document = await readDocument(root);
    const key = (await keyOfFile(document, file)) ?? toRelative(root, file);
    const settingsIn = (version: SettingsDocument): FileSettings =>
      version.keys.includes(key) ? entryOf(version, key).settings : {};
    const text = editEntry(document, key, typeof patch === 'function' ? patch(settingsIn(document)) : patch);
    const settings = settingsIn(parseDocument(document.path, text));
    if (text !== document.text) await save(document.path, document.mark + text);
    return settings;
  });
  lastUpdate = update.catch(() => undefined);
  return update;
}

/** The audit's support and length limit mean something else to rules, so those come from `settings.rules` alone. */
export function rulesOptionsOf(settings: FileSettings): RulesOptions {
  return { ...pickOptions(inputOptions, settings), ...pickOptions(miningOptions, settings.rules ?? {}) };
}
