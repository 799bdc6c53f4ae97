import type { Span } from './code-blocks';
import { isTableName } from './data-files';
import { evaluate, unknownText } from './path-expression';
import type { PathUse } from './path-use';
import type { BlockScan } from './scan-block';

export interface PathMention extends PathUse, Span {
  /** Index into the scanned blocks. */
  block: number;
  /** May hold `unknownText`, and start with `projectRoot`. */
  path: string;
  /** The expression as written. */
  code: string;
  /** Whether it stands in a function, whose variables other code cannot see. */
  isLocal: boolean;
}

function namesTable(path: string, { mayBeFolder }: PathUse): boolean {
  if (!mayBeFolder && !isTableName(path.replace(/[\\/]$/, ''))) return false;
  if (/^[a-z][a-z\d+]+:|\n/i.test(path)) return false;
  const name = path.split(/[\\/]/).findLast(Boolean) ?? '';
  // `f"{name}.csv"` could be any file.
  return name.split('.')[0].replaceAll(unknownText, '').replace(/[-_*]/g, '') !== '';
}

/** The places that name a table, with constants followed from block to block. Linear in the scans' steps. */
export function pathMentions(scans: readonly BlockScan[]): PathMention[] {
  const mentions: PathMention[] = [];
  const variables = new Map<string, string>();
  /** For each open function, what its assignments have hidden. */
  const hidden: Map<string, string>[] = [];
  scans.forEach(({ steps }, block) => {
    for (const step of steps) {
      if (step.kind === 'assign') {
        const scope = step.name.includes('.') ? undefined : hidden.at(-1);
        if (scope && !scope.has(step.name)) scope.set(step.name, variables.get(step.name) ?? unknownText);
        variables.set(step.name, evaluate(step.value, variables));
      } else if (step.kind === 'scope') {
        if (step.opens) hidden.push(new Map());
        else for (const [name, value] of hidden.pop() ?? []) variables.set(name, value);
      } else {
        const path = evaluate(step.value, variables);
        if (path !== unknownText && namesTable(path, step))
          mentions.push({ ...step, block, path, isLocal: hidden.length > 0 });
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
