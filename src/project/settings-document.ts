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
import { message, UserError, type Message } from '../model/message';
import { fileSettingsSchema, notePattern, projectSchema, settingsVersion } from '../model/options/settings-schema';
import type { FileSettings } from '../model/project';
import { isRecord } from './json-edits';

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
  /** One for each key that is neither a setting nor a note. The gate refuses to run with any. */
  unknownKeys: UserError[];
}

type Source = Pick<SettingsDocument, 'path' | 'text'>;

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function errorAt({ path, text }: Source, offset: number, cause: Message): UserError {
  return new UserError('inSettings', [path, lineAt(text, offset), cause]);
}

export function errorIn(document: Omit<SettingsDocument, 'keys'>, path: JSONPath, cause: Message): UserError {
  const node = findNodeAtLocation(document.tree, path);
  return node ? errorAt(document, node.offset, cause) : errorIn(document, path.slice(0, -1), cause);
}

function refuseRepeatedKeys(source: Source, node: Node): void {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    const key: string | undefined = child.type === 'property' ? child.children?.[0].value : undefined;
    if (key !== undefined && seen.has(key) && !notePattern.test(key))
      throw errorAt(source, child.offset, message('keyTwice', [key]));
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
  if (intended) throw errorIn(document, path, message('misspeltKey', [key, intended]));
}

export function parseDocument(path: string, text: string): SettingsDocument {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !tree)
    throw errorAt({ path, text }, errors[0].offset, message('badSyntax', [printParseErrorCode(errors[0].error)]));
  const document = { path, text, tree };

  refuseRepeatedKeys(document, tree);
  const content: unknown = getNodeValue(tree);
  if (!isRecord(content)) throw errorIn(document, [], message('settingsNoObject'));
  const { version, files = {} } = content;
  if (typeof version === 'number' && version > settingsVersion)
    throw errorIn(document, ['version'], message('newerVersion', [version]));
  if (version !== settingsVersion) throw errorIn(document, ['version'], message('otherVersion', [settingsVersion]));
  if (!isRecord(files)) throw errorIn(document, ['files'], message('filesNoObject'));
  const known = Object.keys(projectSchema.shape);
  for (const key of Object.keys(content).filter((name) => !known.includes(name))) {
    if (Object.hasOwn(fileSettingsSchema.shape, key)) throw errorIn(document, [key], message('misplacedKey', [key]));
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

function messageOfIssue({ path, message: cause, code }: z.core.$ZodIssue): Message {
  const key = path.findLast((step) => typeof step === 'string') ?? null;
  if (key === 'conditions' && typeof path.at(-1) === 'number') return message('badCondition');
  return message('badSetting', [key, code === 'invalid_union' ? null : cause]);
}

export function readEntry(document: SettingsDocument, key: string): Entry {
  const node = findNodeAtLocation(document.tree, ['files', key]);
  const unknownKeys: UserError[] = [];
  const settings = knownPart(fileSettingsSchema, node && getNodeValue(node), ['files', key], (path, known) => {
    const name = String(path.at(-1));
    if (notePattern.test(name)) return;
    refuseMisspelling(document, path, known);
    unknownKeys.push(errorIn(document, path, message('unknownKey', [name])));
  });
  const issue = fileSettingsSchema.safeParse(settings).error?.issues[0];
  if (issue) throw errorIn(document, ['files', key, ...(issue.path as JSONPath)], messageOfIssue(issue));
  return { settings: settings as FileSettings, unknownKeys };
}
