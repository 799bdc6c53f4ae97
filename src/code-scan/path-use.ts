import type { SyntaxNode } from '@lezer/common';
import { callOf, textOf } from './syntax';

export type Library = 'pandas' | 'polars' | 'spark' | 'r';

/** What code does with a path. */
export interface PathUse {
  /** `other` is a call of unknown purpose; `none` is a path that is only written down. */
  role: 'write' | 'read' | 'other' | 'none';
  library?: Library;
  /** Set where the path may be a folder of parts, with no extension. */
  mayBeFolder?: boolean;
}

const writing = /(^|[._])(to_|write|fwrite|save|sink|export|dump|store)/i;
const reading = /(^|[._])(read|fread|scan|load|import|vroom|open_dataset|from_)/i;

function libraryOf(callee: string, name: string): Library | undefined {
  if (/\.(write|read)\s*\\?\s*\./.test(callee)) return 'spark';
  if (/^(pl|polars)\.read_/.test(callee) || /^write_(csv|parquet|ipc|ndjson|excel)$/.test(name)) return 'polars';
  return /^(pd|pandas)\.read_/.test(callee) || name.startsWith('to_') ? 'pandas' : undefined;
}

export function useOf(node: SyntaxNode, source: string, isR: boolean): PathUse {
  const call = callOf(node, source);
  const callee = textOf(call.callee, source);
  const library = isR ? 'r' : libraryOf(callee, call.name);
  const verb = library === 'spark' ? (/\.write\b/.test(callee) ? 'write' : 'read') : call.name;
  const mode = call.name === 'open' && call.args[1] ? textOf(call.args[1].value, source) : undefined;
  const mayBeFolder = library === 'spark' || /parquet|dataset/.test(call.name);
  if (writing.test(verb) || /^["'][wax]/.test(mode ?? '')) return { role: 'write', library, mayBeFolder };
  if (!reading.test(verb) && call.name !== 'open') return { role: 'other' };
  return { role: 'read', library, mayBeFolder };
}
