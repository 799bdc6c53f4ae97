import { dirname } from 'node:path';
import { findNodeAtLocation, type JSONPath } from 'jsonc-parser';
import { hasCode, toFailure, type Failure, type Message } from '../model/message';
import { pathOptions } from '../model/options/table';
import type { Work } from '../model/panel-api';
import type { FileSettings } from '../model/project';
import { lineAt } from './settings-document';
import { entryOf, keyOfFile, readDocument } from './settings-file';

export interface Mistake {
  path: string;
  /** From 1. */
  line: number;
  cause: Pick<Failure, 'message' | 'answers'>;
  stopsRun: boolean;
}

/** The `blindspot.json` that a failure is about, where it could not be read. */
export function settingsPathOf({ message }: Failure): string | undefined {
  const codes = ['inSettings', 'settingsNotUtf8', 'settingsUnreadable'] as const;
  return codes.some((code) => hasCode(message, code)) ? String(message.params[0]) : undefined;
}

function mistakeOf(path: string, failure: Failure, stopsRun: boolean): Mistake {
  const [, line = 1, message = failure.message] = hasCode(failure.message, 'inSettings') ? failure.message.params : [];
  return { path, line: line as number, cause: { message: message as Message }, stopsRun };
}

/** The setting that a failure names, or else the one whose value it quotes. */
function placeOf({ message: { option, params } }: Failure, settings: FileSettings, what: Work): JSONPath | undefined {
  if (what === 'rules' && option && option in (settings.rules ?? {})) return ['rules', option];
  if (option && option in settings) return [option];
  const isQuoted = (key: string, value: unknown): boolean =>
    typeof value === 'string' &&
    (value === params[0] || (pathOptions.some((own) => own === key) && value.endsWith(String(params[0]))));
  const [key] =
    Object.entries(settings).find(([name, value]) => [value].flat().some((each) => isQuoted(name, each))) ?? [];
  return key === undefined ? undefined : [key];
}

/** What is wrong with a file's entry in the `blindspot.json` at `path`, given how the file's runs have failed. */
export async function mistakesIn(
  path: string,
  file: string,
  failures: Partial<Record<Work, Failure>>,
): Promise<Mistake[]> {
  try {
    const document = await readDocument(dirname(path));
    const key = await keyOfFile(document, file);
    if (key === undefined) return [];
    const { settings, unknownKeys } = entryOf(document, key);
    const refused = (['audit', 'rules'] as const).flatMap((what) => {
      const cause = failures[what];
      const place = cause && placeOf(cause, settings, what);
      const node = place && findNodeAtLocation(document.tree, ['files', key, ...place]);
      return node ? { path, line: lineAt(document.text, node.offset), cause, stopsRun: true } : [];
    });
    return [...refused, ...unknownKeys.map(({ failure }) => mistakeOf(path, failure, false))];
  } catch (error) {
    return [mistakeOf(path, toFailure(error), true)];
  }
}
