import { distance } from 'fastest-levenshtein';
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type JSONPath,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type * as z from 'zod';
import type { FileSettings } from '../model/project';
import { UserError } from '../model/user-error';
import { isRecord } from './json-edits';
import { fileSettingsSchema, notePattern, projectSchema, settingsVersion } from './schema';

/** A `blindspot.json` whose syntax and version are sound. Each file's entry is checked when it is asked for. */
export interface SettingsDocument {
  path: string;
  /** Without the byte order mark. */
  text: string;
  tree: Node;
  /** The keys under `files`, as they are spelt. */
  keys: string[];
}

export interface Entry {
  settings: FileSettings;
  /** One sentence for each key that is neither a setting nor a note. The gate refuses to run with any. */
  unknownKeys: string[];
}

type Source = Pick<SettingsDocument, 'path' | 'text'>;

function at({ path, text }: Source, offset: number, message: string): string {
  return `${path}, line ${text.slice(0, offset).split('\n').length}: ${message}`;
}

export function messageAt(document: Omit<SettingsDocument, 'keys'>, path: JSONPath, message: string): string {
  const node = findNodeAtLocation(document.tree, path);
  return node ? at(document, node.offset, message) : messageAt(document, path.slice(0, -1), message);
}

function refuseRepeatedKeys(source: Source, node: Node): void {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    const key: string | undefined = child.type === 'property' ? child.children?.[0].value : undefined;
    if (key !== undefined && seen.has(key) && !notePattern.test(key))
      throw new UserError(at(source, child.offset, `"${key}" appears twice, so one would be ignored. Merge the two.`));
    if (key !== undefined) seen.add(key);
    refuseRepeatedKeys(source, child);
  }
}

function intendedKey(key: string, known: readonly string[]): string | undefined {
  const fold = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');
  const letters = (name: string): string => [...fold(name)].sort().join('');
  const slips = key.length > 6 ? 2 : 1;
  return known.find((name) => distance(fold(key), fold(name)) <= slips || letters(key) === letters(name));
}

function refuseMisspelling(document: Omit<SettingsDocument, 'keys'>, path: JSONPath, known: readonly string[]): void {
  const key = String(path.at(-1));
  const intended = notePattern.test(key) ? undefined : intendedKey(key, known);
  if (intended)
    throw new UserError(messageAt(document, path, `"${key}" is not a setting. Did you mean "${intended}"?`));
}

export function parseDocument(path: string, text: string): SettingsDocument {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !tree) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw new UserError(at({ path, text }, errors[0].offset, `${cause.toLowerCase()}. Correct the JSON there.`));
  }
  const document = { path, text, tree };
  const refuse = (where: JSONPath, message: string): never => {
    throw new UserError(messageAt(document, where, message));
  };
  refuseRepeatedKeys(document, tree);
  const content: unknown = getNodeValue(tree);
  if (!isRecord(content)) return refuse([], 'it must hold an object, such as { "version": 1, "files": {} }.');
  const { version, files = {} } = content;
  if (typeof version === 'number' && version > settingsVersion)
    refuse(['version'], `version ${version} comes from a newer Blindspot. Update Blindspot to use this file.`);
  if (version !== settingsVersion) refuse(['version'], `it must say "version": ${settingsVersion}.`);
  if (!isRecord(files)) return refuse(['files'], '"files" must be an object with a key for each predictions file.');
  const known = Object.keys(projectSchema.shape);
  for (const key of Object.keys(content).filter((name) => !known.includes(name))) {
    if (Object.hasOwn(fileSettingsSchema.shape, key))
      refuse([key], `"${key}" has no effect here. Move it under a file's entry in "files".`);
    refuseMisspelling(document, [key], known);
  }
  return { ...document, keys: Object.keys(files).filter((key) => !isNote(key, files[key])) };
}

/** A predictions file may start with "_" too, but its entry is an object. */
function isNote(key: string, value: unknown): boolean {
  return notePattern.test(key) && !isRecord(value);
}

/** The value without the keys that the schema does not know, whose paths go to `onUnknown`. */
function knownPart(
  schema: z.core.$ZodType,
  value: unknown,
  path: JSONPath,
  onUnknown: (path: JSONPath, known: string[]) => void,
): unknown {
  const definition = (schema as z.core.$ZodTypes)._zod.def;
  if (definition.type === 'optional') return knownPart(definition.innerType, value, path, onUnknown);
  if (definition.type === 'array' && Array.isArray(value))
    return value.map((item, index) => knownPart(definition.element, item, [...path, index], onUnknown));
  if (definition.type !== 'object' || !isRecord(value)) return structuredClone(value);
  const known = Object.keys(definition.shape);
  for (const key of Object.keys(value)) if (!known.includes(key)) onUnknown([...path, key], known);
  return Object.fromEntries(
    known
      .filter((key) => key in value)
      .map((key) => [key, knownPart(definition.shape[key], value[key], [...path, key], onUnknown)]),
  );
}

function describeIssue({ path, message, code }: z.core.$ZodIssue): string {
  const name = path.findLast((step) => typeof step === 'string') ?? 'this entry';
  if (name === 'conditions' && typeof path.at(-1) === 'number')
    return 'a condition has "column" and then "gt" or "le" (numbers), "in" (a list of strings) or "missing": true.';
  const cause = code === 'invalid_union' ? 'not a value that it takes' : message.replace(/^Invalid input: /, '');
  return `"${String(name)}" is wrong (${cause}). Correct it there.`;
}

export function readEntry(document: SettingsDocument, key: string): Entry {
  const node = findNodeAtLocation(document.tree, ['files', key]);
  const unknownKeys: string[] = [];
  const settings = knownPart(fileSettingsSchema, node && getNodeValue(node), ['files', key], (path, known) => {
    const name = String(path.at(-1));
    if (notePattern.test(name)) return;
    refuseMisspelling(document, path, known);
    const remedy = `Correct it, or call it "_${name}" to keep it as a note.`;
    unknownKeys.push(messageAt(document, path, `"${name}" is not a setting and has no effect. ${remedy}`));
  });
  const issue = fileSettingsSchema.safeParse(settings).error?.issues[0];
  if (issue)
    throw new UserError(messageAt(document, ['files', key, ...(issue.path as JSONPath)], describeIssue(issue)));
  return { settings: settings as FileSettings, unknownKeys };
}
