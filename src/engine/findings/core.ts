import { isShift } from '../../model/fault';
import type { Axis } from '../features/axis';
import { leastEvidence, type Correction } from '../measures/expectation/correction';
import type { Forecast } from '../measures/expectation/forecasts';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, type Scan } from '../search/scan';
import type { RowSet } from '../table/row-set';
import { association, memoised, sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { pocketOf } from './pockets';
import { polish } from './polish';

/** A region pays this share of its evidence for its rows, up to the price of so many bounds. */
const [sizeShare, mostBounds] = [0.3, 2];
/** Beyond what chance gives them, the rows that go gain at most this share of what those of the core do, row for row. */
const shedShare = 0.1;
/** Beside a pocket, they may gain this share: a fault is half as large on the rows that only one of its conditions selects. */
const spreadShare = 0.35;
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

/** Whether a part of a correction's rows is just one end of their predictions. */
function followsPredictions({ expectation: { links }, rows }: Correction, part: RowSet): boolean {
  const isInside = Float64Array.from(rows, (row) => +part.has(row));
  return Math.abs(association(isInside, take(links, rows)).correlation) > mainCorrelation;
}

/**
 * The part of a region that is at fault. Sound rows that expect few events hardly lower a score, so the region is polished
 * once more at a price for each row. And an additive model spreads a fault over each of its columns, so a pocket stands
 * for the region where it holds most of the evidence.
 */
export function coreOf(
  whole: Scan,
  soundRows: RowSet,
  start: Region,
  correction: Correction,
  chanceLevel: number,
): Region {
  const { expectation, evidence, shape } = correction;
  const { values, likelihood } = whole.test;
  if (evidence < leastEvidence || !isShift(shape) || likelihood.model === 'scales') return start;
  // Any fault is larger at one end of a main input, which therefore says nothing of where it is.
  const isMain = isMainInput(expectation.forecast);
  const axes = whole.axes.filter((axis) => !isMain(axis) || start.some((own) => own.axis.family === axis.family));
  const [scan, { price }] = [{ ...whole, axes }, objectiveOf(whole, whole.test.tally)];
  /** The evidence on the rows that stay and on those that go, and how many go for each that stays. */
  const splitBy = (part: Region): { kept: number; shed: number; shedRows: number } => {
    const inner = rowsIn(soundRows, part);
    const outer = rowsIn(soundRows.without(inner), start);
    const [kept, shed] = [inner, outer].map((rows) => {
      const all = soundRows.without(rows === inner ? outer : inner).tally(values);
      return objectiveOf(scan, all, 'fit').score(rows.tally(values)) / scan.test.overstatement(rows);
    });
    return { kept, shed, shedRows: outer.size / inner.size };
  };

  const pocket = pocketOf(scan, start, soundRows, chanceLevel);
  if (pocket && pocket.length <= scan.maxLength && !followsPredictions(correction, rowsIn(soundRows, pocket))) {
    const { kept, shed, shedRows } = splitBy(pocket);
    if (shed < kept * Math.min(1, spreadShare * shedRows)) return pocket;
  }
  const core = polish(scan, soundRows, start, { sizePrice: Math.min(mostBounds, (sizeShare * evidence) / price) });
  const { kept, shed, shedRows } = splitBy(core);
  return shed < mostBounds * price + shedShare * kept * shedRows ? core : start;
}
