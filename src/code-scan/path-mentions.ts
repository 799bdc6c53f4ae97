import type { Span } from './code-blocks';
import { isTableName } from './data-files';
import { evaluate, namesIn, unknownText } from './path-expression';
import type { PathUse } from './path-use';
import type { BlockScan } from './scan-block';

export interface PathMention extends PathUse, Span {
  /** Index into the scanned blocks. */
  block: number;
  /** May hold `unknownText`, and start with `projectRoot`. */
  path: string;
  /** The expression as written. */
  code: string;
  /** It is written again under another name, by a loop or by each call of a function, and so means all files that fit. */
  isSeries: boolean;
}

/** Not `OUT + "p.csv"`, where what is unknown is likely a folder. */
const unknownInName = new RegExp(`([^/]${unknownText}|${unknownText}[-_.])[^/]*$`);

function namesTable(path: string, { mayBeFolder }: PathUse, isSeries: boolean): boolean {
  if (!mayBeFolder && !isTableName(path.replace(/[\\/]$/, ''))) return false;
  if (/^[a-z][a-z\d+]+:|\n/i.test(path)) return false;
  const [name = '', folder = ''] = path.split(/[\\/]/).filter(Boolean).reverse();
  // `f"{name}.csv"` could be any file.
  const saysSomething = (text: string): boolean =>
    text.split('.')[0].replaceAll(unknownText, '').replace(/[-_*]/g, '') !== '';
  return saysSomething(name) || (isSeries && saysSomething(folder));
}

/** The places that name a table, with constants followed from block to block. Linear in the scans' steps. */
export function pathMentions(scans: readonly BlockScan[]): PathMention[] {
  const mentions: PathMention[] = [];
  const variables = new Map<string, string>();
  /** For each open function, what its assignments have hidden. */
  const hidden: Map<string, string>[] = [];
  /** The variables of loops, and those made from them. */
  const varying = new Set<string>();
  const varies = (code = ''): boolean => varying.size > 0 && namesIn(code).some((name) => varying.has(name));
  scans.forEach(({ steps }, block) => {
    for (const step of steps) {
      if (step.kind === 'assign') {
        const scope = step.name.includes('.') ? undefined : hidden.at(-1);
        if (scope && !scope.has(step.name)) scope.set(step.name, variables.get(step.name) ?? unknownText);
        variables.set(step.name, evaluate(step.value, variables));
        if (step.isLoop || varies(step.code)) varying.add(step.name);
        else varying.delete(step.name);
      } else if (step.kind === 'scope') {
        if (step.opens) hidden.push(new Map());
        else for (const [name, value] of hidden.pop() ?? []) variables.set(name, value);
      } else {
        const path = evaluate(step.value, variables);
        if (path === unknownText) continue;
        const isNamedByCaller = hidden.length > 0 && unknownInName.test(path);
        const isSeries = step.role === 'write' && path.includes(unknownText) && (isNamedByCaller || varies(step.code));
        if (namesTable(path, step, isSeries)) mentions.push({ ...step, block, path, isSeries });
      }
    }
  });
  return mentions;
}

/** The last writer, whose output is what lies on disk; else the first of the readers, or of the rest. */
export function mainMention<Mention extends Pick<PathUse, 'role'>>(mentions: readonly Mention[]): Mention | undefined {
  const first = (wanted: PathUse['role']): Mention | undefined => mentions.find(({ role }) => role === wanted);
  return mentions.findLast(({ role }) => role === 'write') ?? first('read') ?? first('other') ?? first('none');
}
