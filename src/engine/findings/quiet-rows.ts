import { scorerOf } from '../measures/likelihood';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, type Scan } from '../search/scan';
import { splitSample } from '../search/trees/histogram';
import type { RowSet } from '../table/row-set';
import { varianceOf, type Tally } from '../table/tally';
import { climb } from './polish';

/** A region is noisy where its variance is this many times that of the other rows. */
const noisyRatio = 2;

/**
 * Quiet rows hardly lower a studentised score, so a noisy region takes them in. This polishes it at one spread for all
 * rows, and believes the result if the rows that go are like the other rows, in their mean and in their spread.
 */
export function withoutQuietRows(scan: Scan, rows: RowSet, region: Region): Region {
  const { likelihood, values } = scan.test;
  if (likelihood.model !== 'means') return region;
  const inside = rowsIn(rows, region);
  const [all, own] = [rows.tally(values), inside.tally(values)];
  const usual = varianceOf(rows.without(inside).tally(values));
  if (!(varianceOf(own) > noisyRatio * usual)) return region;

  const { score, price } = objectiveOf(scan, all);
  const { bound } = scorerOf(likelihood, all);
  const noisiness = Math.max(1, bound(own.defined, own.sum) / score(own));
  const objective = {
    // Rows that are far noisier still are judged by their own spread, or a few wild ones would be the best part.
    score: (tally: Tally) => Math.min(bound(tally.defined, tally.sum) / noisiness, noisyRatio * score(tally)),
    price: price * scan.test.overstatement(inside),
  };
  const closer = climb(scan, (some) => splitSample(rowsIn(rows, some), values), objective, region);
  const others = rows.without(rowsIn(rows, closer));
  const shed = inside.and(others).tally(values);
  const isQuiet = !(varianceOf(shed) > noisyRatio * usual);
  return isQuiet && objectiveOf(scan, others.tally(values)).score(shed) < price ? closer : region;
}
