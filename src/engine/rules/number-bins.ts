import type { RangeCondition } from '../../model/condition';
import { describeRange } from '../../model/wording';
import { rangeCondition, type Bounds } from '../table/range-conditions';
import { roundestBetween } from '../table/round-bounds';
import { missingCode, type NumberColumn } from '../table/table';

/** Code 0 is missing and bin `i` has code `i + 1`. */
export interface NumberBins {
  readonly edges: readonly number[];
  readonly codes: Uint8Array;
  /** By code, the least and the greatest value in it. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

export function binValues(values: Float64Array, edges: readonly number[]): NumberBins {
  const limits = Float64Array.from(edges);
  const codes = new Uint8Array(values.length);
  const lows = new Float64Array(edges.length + 2).fill(Infinity);
  const highs = new Float64Array(edges.length + 2).fill(-Infinity);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let code = Number.isNaN(value) ? missingCode : 1;
    for (let edge = 0; edge < limits.length; edge++) code += +(value > limits[edge]);
    codes[row] = code;
    if (value < lows[code]) lows[code] = value;
    if (value > highs[code]) highs[code] = value;
  }
  return { edges, codes, lows, highs };
}

export function boundsOf(edges: readonly number[], bin: number): Bounds {
  return { ...(bin > 0 && { gt: edges[bin - 1] }), ...(bin < edges.length && { le: edges[bin] }) };
}

/** The shortest numbers that split each of these columns where its edges do. They must share their edges. */
export function shortEdges(columns: readonly NumberBins[], kind: NumberColumn['kind'] = 'number'): number[] {
  return columns[0].edges.map((edge, bin) => {
    const below = Math.max(...columns.map(({ highs }) => highs[bin + 1]));
    const above = Math.min(...columns.map(({ lows }) => lows[bin + 2]));
    return Number.isFinite(above - below) ? roundestBetween(below, above, kind, edge) : edge;
  });
}

/** By bin: its exact bounds, and a label with the shortest bounds that select the same rows. */
export function binConditions(column: NumberColumn, bins: NumberBins): RangeCondition[] {
  const short = shortEdges([bins], column.kind);
  return Array.from({ length: bins.edges.length + 1 }, (_, bin) => {
    const [low, high] = [bins.lows[bin + 1], bins.highs[bin + 1]];
    const readable = rangeCondition(column, boundsOf(short, bin), low === high ? low : undefined);
    const label = readable.label ?? describeRange(column.name, readable);
    return { column: column.name, ...boundsOf(bins.edges, bin), label };
  });
}
