import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import iconv from 'iconv-lite';
import type { Node } from 'jsonc-parser';
import type { Taxonomy } from '../engine/table/input';
import { cellText, type Table } from '../engine/table/table';
import type { ReportProgress } from '../model/engine-api';
import type { InputFile } from '../model/input';
import { UserError } from '../model/message';
import { labelOf } from './columns/label-column';
import { detectEncoding } from './formats/encoding';
import { explainFileError } from './parts';
import { readTable } from './read-table';

type Link = readonly [column: string, child: string, parent: string];

const mostLevels = 100;

function requireTree(parents: ReadonlyMap<string, string>, fileName: string, column: string): void {
  for (const start of parents.keys()) {
    const path: string[] = [];
    for (let name: string | undefined = start; name !== undefined; name = parents.get(name)) {
      if (path.includes(name)) {
        const cycle = [...path.slice(path.indexOf(name)), name];
        throw new UserError('taxonomyCycle', [fileName, column, cycle]);
      }
      if (path.push(name) > mostLevels) throw new UserError('taxonomyTooDeep', [fileName, column, mostLevels, start]);
    }
  }
}

function taxonomyOf(links: readonly Link[], fileName: string): Taxonomy {
  if (links.length === 0) throw new UserError('taxonomyEmpty', [fileName]);
  const taxonomy = new Map<string, Map<string, string>>();

  for (const [column, child, parent] of links) {
    const parents = taxonomy.get(column) ?? new Map<string, string>();
    const earlier = parents.get(child) ?? parent;
    if (earlier !== parent) throw new UserError('taxonomyTwoParents', [fileName, column, child, [earlier, parent]]);
    taxonomy.set(column, parents.set(child, parent));
  }
  for (const [column, parents] of taxonomy) requireTree(parents, fileName, column);
  return taxonomy;
}

const nameOf = ({ value }: Node): string => labelOf(String(value ?? ''));

/** From the syntax tree, because `JSON.parse` would silently keep only the last of a child's parents. */
async function jsonLinks(text: string, fileName: string): Promise<Link[]> {
  const { parseTree } = await import('jsonc-parser');
  const errors: Parameters<typeof parseTree>[1] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !root) {
    const line = text.slice(0, errors[0]?.offset).split('\n').length;
    throw new UserError('taxonomySyntax', [fileName, line]);
  }
  const entriesOf = (node: Node, column: string | null): [string, Node][] => {
    if (node.type !== 'object') throw new UserError('taxonomyNoObject', [fileName, column]);
    return (node.children ?? []).map(({ children: [key, value] = [] }) => [nameOf(key), value]);
  };
  return entriesOf(root, null).flatMap(([column, children]) =>
    entriesOf(children, column).flatMap(([child, parent]): Link[] => {
      if (parent.children) throw new UserError('taxonomyParentList', [fileName, column, child]);
      const name = nameOf(parent);
      return name === '' ? [] : [[column, child, name]];
    }),
  );
}

/** A column per level, finest or coarsest first. The finest level's header names the column. An empty cell skips a level. */
function levelLinks({ columns, rowCount }: Table): Link[] {
  const levels = columns.flatMap((column) => {
    const cells = Array.from({ length: rowCount }, (_, row) => cellText(column, row));
    const values = new Set(cells.filter((cell) => cell !== null));
    const isRowIndex = column.kind === 'number' && column.name.startsWith('Unnamed: ');
    return values.size === 0 || isRowIndex ? [] : [{ name: column.name, cells, values }];
  });
  if (levels.length === 0) return [];
  if (levels[0].values.size < levels[levels.length - 1].values.size) levels.reverse();
  // A level with gaps may have fewer values than the one above it, so there the file's order stands.
  if (levels.every(({ cells }) => !cells.includes(null)))
    levels.sort((left, right) => right.values.size - left.values.size);
  // New York the city and New York the state are two nodes.
  const nodeName = (cell: string, depth: number): string =>
    levels.slice(0, depth).some(({ values }) => values.has(cell)) ? `${cell} (${levels[depth].name})` : cell;
  return Array.from({ length: rowCount }, (_, row) => {
    const path = levels.flatMap(({ cells: { [row]: cell } }, depth) => (cell === null ? [] : [nodeName(cell, depth)]));
    return path.slice(1).map((parent, index): Link => [levels[0].name, path[index], parent]);
  }).flat();
}

export async function readTaxonomy(
  path: string,
  report: ReportProgress,
): Promise<{ taxonomy: Taxonomy; file: InputFile }> {
  const name = basename(path);
  if (!/^\.jsonc?$/i.test(extname(path))) {
    const { table, files } = await readTable(path, {}, report, { role: 'taxonomy' });
    return { taxonomy: taxonomyOf(levelLinks(table), name), file: files[0] };
  }
  const bytes = await readFile(path).catch((error: unknown) => {
    throw explainFileError(error, path);
  });
  const text = iconv.decode(bytes, await detectEncoding(bytes, name));
  const taxonomy = taxonomyOf(await jsonLinks(text, name), name);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { taxonomy, file: { role: 'taxonomy', name, format: 'json', sha256 } };
}
