import { isShift } from '../../model/fault';
import type { Axis } from '../features/axis';
import { leastEvidence, type Correction } from '../measures/expectation/correction';
import type { Forecast } from '../measures/expectation/forecasts';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, type Scan } from '../search/scan';
import type { RowSet } from '../table/row-set';
import { association, memoised, sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { polish } from './polish';

/** A region pays this share of its evidence for its rows, up to the price of so many bounds. */
const [sizeShare, mostBounds] = [0.3, 2];
/** Beyond what chance gives them, the rows that go gain at most this share of what those of the core do, row for row. */
const shedShare = 0.1;
/** A column that correlates this much with the predictions is a main input of the model. */
const mainCorrelation = 0.35;
const correlatedRows = 5000;

const isMainInput = memoised(({ links }: Forecast) => {
  const rows = sampleRows(links.length, correlatedRows);
  const sampled = take(links, rows);
  return memoised((axis: Axis): boolean => {
    if (axis.kind !== 'number') return false;
    const ranks = Float64Array.from(rows, (row) => axis.ranks.codes[row]);
    return Math.abs(association(ranks, sampled).correlation) > mainCorrelation;
  });
});

/**
 * Sound rows that expect few events hardly lower a region's score, so it takes them in. This polishes it once more at a
 * price for each row, so that in doubt the fewer are named. It stands if the rows that go are hardly off.
 */
export function coreOf(scan: Scan, soundRows: RowSet, start: Region, correction: Correction): Region {
  const { expectation, evidence, shape } = correction;
  const { values, likelihood } = scan.test;
  if (evidence < leastEvidence || !isShift(shape) || likelihood.model === 'scales') return start;
  // Any fault is larger at one end of a main input, which therefore says nothing of where it is.
  const isMain = isMainInput(expectation.forecast);
  const axes = scan.axes.filter((axis) => !isMain(axis) || start.some((own) => own.axis.family === axis.family));
  const { price } = objectiveOf(scan, scan.test.tally);
  const sizePrice = Math.min(mostBounds, (sizeShare * evidence) / price);
  const core = polish({ ...scan, axes }, soundRows, start, { sizePrice });

  const kept = rowsIn(soundRows, core);
  const shed = rowsIn(soundRows.without(kept), start);
  const [keptFit, shedFit] = [kept, shed].map((rows) => {
    const all = soundRows.without(rows === kept ? shed : kept).tally(values);
    return objectiveOf(scan, all, 'fit').score(rows.tally(values)) / scan.test.overstatement(rows);
  });
  return shedFit < mostBounds * price + (shedShare * keptFit * shed.size) / kept.size ? core : start;
}
