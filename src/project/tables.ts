import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import { isAddress, parseAddress, tableChoiceOf, withLabel, type TableChoice } from '../model/database';
import { settingsFileName } from '../model/project';
import { foldersHolding } from './paths';
import { readDocument } from './settings-file';

/** The tables that a `blindspot.json` at or above `start` lists, nearest first. */
export async function listedTables(start: string): Promise<{ key: string; choice: TableChoice }[]> {
  const documents = await Promise.all(
    (await foldersHolding(settingsFileName, start)).map((root) => readDocument(root)),
  );
  return documents.flatMap(({ keys, tree }) =>
    keys.filter(isAddress).flatMap((key) => {
      const [table, sql] = ['table', 'sql'].map((option) => findNodeAtLocation(tree, ['files', key, option])?.value);
      try {
        return { key, choice: tableChoiceOf(parseAddress(key), { table, sql }) };
      } catch {
        return [];
      }
    }),
  );
}

/** A file's absolute path, or for a database's rows the key of the entry that they have or would get. */
export async function inputOf(given: string, choice: TableChoice, start?: string): Promise<string> {
  if (!isAddress(given)) return resolve(given);
  const address = parseAddress(given);
  const listed = start === undefined ? [] : await listedTables(start);
  if ((choice.table ?? choice.sql) === undefined && listed.some(({ key }) => key === given)) return given;
  const { table, sql } = tableChoiceOf(address, choice);
  const isSame = (own: (typeof listed)[number]): boolean =>
    own.key.split('#')[0] === given.split('#')[0] && own.choice.table === table && own.choice.sql === sql;
  const digest = createHash('sha256')
    .update(String(table ?? sql))
    .digest('hex')
    .slice(0, 8);
  const plain = withLabel(given, table ?? address.label ?? `query-${digest}`);
  // Other rows may have that name already, and their settings must not apply.
  return listed.find(isSame)?.key ?? (listed.some(({ key }) => key === plain) ? `${plain}-${digest}` : plain);
}
