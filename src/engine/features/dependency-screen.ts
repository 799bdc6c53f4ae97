import { shuffler } from 'd3-array';
import type { CategoryFeature } from '../roles/dataset';
import { seededRandom } from '../table/random';
import { commonestCode, sampleRows } from '../table/statistics';
import { missingCode, take } from '../table/table';

/** A column on a sample of the rows, laid out so that a pair of columns is refuted in a few dozen steps. */
export interface Probe {
  readonly feature: CategoryFeature;
  readonly codes: Uint32Array;
  /** For each sampled row: an earlier one with the same value, or -1. */
  readonly twins: Int32Array;
  /** The sampled rows that have a value other than the commonest. Only they can tell much about a parent. */
  readonly telling: Uint32Array;
}

const leastSample = 400;
const leastTelling = 40;
// A sequential test. Twins by the child differ in the parent at least half the time where the two are unrelated, and
// under a tenth of the time in a dirty dependency, which then reaches the limit less than once in a million.
const weightOfDifference = 3;
const refutingScore = 30;

/** Distinct rows in random order: enough for the finest column to repeat itself, and for the most uniform one to vary. */
export function screeningRows(rowCount: number, mostValues: number, leastTellingShare: number): Uint32Array {
  const size = Math.max(leastSample, 30 * Math.sqrt(mostValues), leastTelling / leastTellingShare);
  return shuffler(seededRandom(1))(sampleRows(rowCount, Math.ceil(size)));
}

export function probeOf(feature: CategoryFeature, rows: Uint32Array): Probe {
  const commonest = commonestCode(feature);
  const codes = new Uint32Array(take(feature.codes, rows));
  const twins = new Int32Array(rows.length);
  const telling = new Uint32Array(rows.length);
  const lastRowOf = new Int32Array(feature.levels.length).fill(-1);
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    twins[row] = lastRowOf[code];
    if (code === missingCode) continue;
    lastRowOf[code] = row;
    if (code !== commonest) telling[count++] = row;
  }
  return { feature, codes, twins, telling: telling.subarray(0, count) };
}

/** False only where the sample leaves no real doubt. */
export function mayDetermine({ twins }: Probe, { codes, telling }: Probe): boolean {
  let score = 0;
  for (let index = 0; index < telling.length && score > -2 * refutingScore; index++) {
    const twin = twins[telling[index]];
    if (twin < 0 || codes[twin] === missingCode) continue;
    score += Number(codes[twin] !== codes[telling[index]]) * (weightOfDifference + 1) - 1;
    if (score >= refutingScore) return false;
  }
  return true;
}
