import { missingCode, type CategoryColumn } from '../../table/table';

/** Rows by code. */
export function countCodes({ codes, levels }: Pick<CategoryColumn, 'codes' | 'levels'>): Uint32Array {
  const counts = new Uint32Array(levels.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

/** The codes of the values that some row has; missing is no value. */
export function usedCodes(counts: Uint32Array): number[] {
  const used: number[] = [];
  for (let code = missingCode + 1; code < counts.length; code++) if (counts[code] > 0) used.push(code);
  return used;
}

export function compareText(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}

/** Numbers by size, ahead of other text. */
export function compareLevels(left: string, right: string): number {
  const [first, second] = [left, right].map((level) => (Number.isFinite(Number(level)) ? Number(level) : Infinity));
  return first === second ? compareText(left, right) : first - second;
}
