import type { FrameDialect } from '../model/panel-api';
import type { PathMention } from './path-mentions';
import type { BlockScan } from './scan-block';

/** `wanted`, or that with a number, whichever is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** A name that new code can assign without overwriting anything. */
export function freeVariable(wanted: string, scans: readonly BlockScan[]): string {
  return freeName(wanted, (name) => scans.some(({ variables }) => variables.has(name)));
}

export function usualLibrary(scans: readonly BlockScan[]): 'pandas' | 'polars' {
  const modules = scans.flatMap((scan) => scan.modules);
  return modules.includes('polars') && !modules.includes('pandas') ? 'polars' : 'pandas';
}

/** What new code reads a mentioned table with. */
export function dialectFor({ library, block }: PathMention, scans: readonly BlockScan[]): FrameDialect {
  if (library === 'spark') return 'pandas';
  return library ?? (scans[block].language === 'r' ? 'r' : usualLibrary(scans));
}
