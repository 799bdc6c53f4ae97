import type { SyntaxNode } from '@lezer/common';
import { callOf, childrenOf, textOf, type Call } from './syntax';

export type Library = 'pandas' | 'polars' | 'spark' | 'r';

/** What code does with a path. */
export interface PathUse {
  /** `other` is a call of unknown purpose; `none` is a path that is only written down. */
  role: 'write' | 'read' | 'other' | 'none';
  /** The variable that holds the file's table, where it holds just that. */
  frame?: string;
  library?: Library;
  /** Set where the path may be a folder of parts, with no extension. */
  mayBeFolder?: boolean;
}

const writing = /(^|[._])(to_|write|fwrite|save|sink|export|dump|store)/i;
const reading = /(^|[._])(read|fread|scan|load|import|vroom|open_dataset|from_)/i;
/** Methods that keep a frame's rows and columns. */
const harmless = /\.(reset_index|sort_values|sort_index|sort|copy|coalesce|repartition)\([^()]*\)/g;
/** A variable alone, or with Spark's `.write` after it. */
const variableWritten = /^(\p{ID_Continue}+)(?:$|\s*\\?\s*\.write\b)/u;

function libraryOf(callee: string, name: string): Library | undefined {
  if (/\.(write|read)\s*\\?\s*\./.test(callee)) return 'spark';
  if (/^(pl|polars)\.read_/.test(callee) || /^write_(csv|parquet|ipc|ndjson|excel)$/.test(name)) return 'polars';
  return /^(pd|pandas)\.read_/.test(callee) || name.startsWith('to_') ? 'pandas' : undefined;
}

function variableIn(node: SyntaxNode | undefined, source: string): string | undefined {
  return node?.name === 'VariableName' ? textOf(node, source) : undefined;
}

function writtenFrame({ receiver, args }: Call, library: Library, source: string): string | undefined {
  if (library === 'r') {
    // Where the frame comes through a pipe, the only argument of these is the path.
    const [frame, path] = args.filter(({ keyword = 'x' }) => /^(x|file|path|sink)$/.test(keyword));
    return path && (frame.keyword ?? 'x') === 'x' ? variableIn(frame.value, source) : undefined;
  }
  const chain = receiver && textOf(receiver, source).replace(harmless, '');
  return chain && variableWritten.exec(chain)?.[1];
}

function assignedFrame(call: SyntaxNode, source: string): string | undefined {
  return call.parent?.name === 'AssignStatement' ? variableIn(childrenOf(call.parent)[0], source) : undefined;
}

export function useOf(node: SyntaxNode, source: string, isR: boolean): PathUse {
  const call = callOf(node, source);
  const callee = textOf(call.callee, source);
  const library = isR ? 'r' : libraryOf(callee, call.name);
  const verb = library === 'spark' ? (/\.write\b/.test(callee) ? 'write' : 'read') : call.name;
  const mode = call.name === 'open' && call.args[1] ? textOf(call.args[1].value, source) : undefined;
  const mayBeFolder = library === 'spark' || /parquet|dataset/.test(call.name);
  if (writing.test(verb) || /^["'][wax]/.test(mode ?? '')) {
    return { role: 'write', library, mayBeFolder, frame: library && writtenFrame(call, library, source) };
  }
  if (!reading.test(verb) && call.name !== 'open') return { role: 'other' };
  return { role: 'read', library, mayBeFolder, frame: library && assignedFrame(node, source) };
}
