import { sum } from 'd3-array';
import { isShift } from '../../model/fault';
import type { Axis } from '../features/axis';
import { boundCount, isRangeClause } from '../features/clause';
import { correctionOf, leastEvidence, type Correction } from '../measures/expectation/correction';
import { judgedRows } from '../measures/expectation/expectation';
import { fitLine, residualCap, type Expectation } from '../measures/expectation/fit-line';
import type { Forecast } from '../measures/expectation/forecasts';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, type Scan } from '../search/scan';
import type { Objective } from '../search/trees/best-clause';
import { splitSample } from '../search/trees/histogram';
import type { RowSet } from '../table/row-set';
import { association, memoised, sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { climb, priceOfRegion } from './polish';

/** A region pays this share of its evidence, up to a limit, for the logarithm of its rows: in doubt, the fewer are named. */
const sizeShare = 0.3;
const mostSizePrice = 15;
/** Sound rows have diluted the shift, so a core is looked for with one this many times as large. */
const undiluted = 1.4;
/** A core that holds more of the rows than this only moves a border about. */
const mostKeptShare = 0.8;
/** A core keeps at least this share of its region's evidence, and so its place among the faults. */
const leastEvidenceShare = 0.8;
/** Beyond what chance gives them, the rows that go gain at most this share of what those of the core do, row for row. */
const shedShare = 0.1;
/** A core has at most so many bounds, or as many as its region. Further ones were mostly luck. */
const mostBounds = 2;
/** A column that correlates this much with the predictions is a main input of the model. */
const mainCorrelation = 0.35;
const correlatedRows = 5000;
const mostTurns = 3;

const boundsIn = (region: Region): number =>
  sum(region, (clause) => (isRangeClause(clause) && clause.from !== clause.to ? Math.max(1, boundCount(clause)) : 1));

const isMainInput = memoised(({ links }: Forecast) => {
  const rows = sampleRows(links.length, correlatedRows);
  const sampled = take(links, rows);
  return memoised((axis: Axis): boolean => {
    if (axis.kind !== 'number') return false;
    const ranks = Float64Array.from(rows, (row) => axis.ranks.codes[row]);
    return Math.abs(association(ranks, sampled).correlation) > mainCorrelation;
  });
});

interface Draft {
  readonly region: Region;
  readonly rows: RowSet;
  readonly shift: number;
  readonly gain: number;
  /** The gain less the prices of its size and its clauses. */
  readonly worth: number;
}

function shiftOf(expectation: Expectation, set: RowSet): number {
  const rows = set.indices();
  return fitLine(expectation, rows, false)(rows[0]) - expectation.links[rows[0]];
}

/** The log-likelihood that a row gains where its link moves, in the units of this correction's evidence. */
function gainBy({ expectation, rows, linkOf, evidence }: Correction): (row: number, move: number) => number {
  const { forecast, links, means, dispersions } = expectation;
  const { observed, distribution, spreads, design } = forecast;
  const cap = residualCap(expectation, rows);
  const gainOf = (row: number, move: number): number => {
    const residual = Math.max(-cap, Math.min(cap, observed[row] - means[row]));
    const gain = move * residual - distribution.divergence(means[row], distribution.mean(links[row] + move));
    return (gain * (design.weights?.[row] ?? 1)) / dispersions[spreads.codes[row]];
  };
  const scale = evidence / sum(rows, (row) => gainOf(row, linkOf(row) - links[row]));
  return (row, move) => scale * gainOf(row, move);
}

/**
 * The part of a region that is at fault, where its other rows show no fault of their own. Polishing counts all rows
 * alike, and a slope can stand in for a missing condition. Here each row counts by its likelihood under one shift.
 */
export function coreOf(whole: Scan, soundRows: RowSet, start: Region, correction: Correction): Region {
  const { expectation, evidence, shape } = correction;
  if (evidence < leastEvidence || !isShift(shape) || whole.test.likelihood.model === 'scales') return start;
  // Units differ by chance, which rows that are counted one by one would take for a core.
  if (whole.test.units.length > 0) return start;
  const among = soundRows.and(judgedRows(expectation.forecast));
  const startRows = rowsIn(among, start);
  // Any fault is larger at one end of a main input, which therefore says nothing of where it is.
  const isMain = isMainInput(expectation.forecast);
  const scan = {
    ...whole,
    axes: whole.axes.filter((axis) => axis.family === start[0].axis.family || !isMain(axis)),
    maxLength: Math.min(whole.maxLength, Math.max(mostBounds, start.length)),
  };
  const gainOf = gainBy(correction);
  const price = objectiveOf(whole, whole.test.tally).price * whole.test.overstatement(startRows);
  const sizePrice = Math.min(mostSizePrice, sizeShare * evidence);

  /** For regions of about this size. */
  const objectiveFor = ({ size }: RowSet): Objective => ({
    price,
    score: ({ rows, sum }) => (rows >= scan.minRows ? sum - (sizePrice * rows) / size : -Infinity),
  });
  const draftOf = (region: Region): Draft => {
    const rows = rowsIn(among, region);
    const shift = shiftOf(expectation, rows);
    const gain = sum(rows.indices(), (row) => gainOf(row, shift));
    const worth = gain - sizePrice * Math.log(rows.size) - priceOfRegion(region, objectiveFor(rows));
    return { region, rows, shift, gain, worth };
  };
  const evidenceOn = (rows: RowSet): number => (correctionOf(expectation, rows).gain * evidence) / correction.gain;
  const isCore = ({ region, rows, gain }: Draft): boolean => {
    const shed = startRows.without(rows);
    return (
      rows.size < mostKeptShare * startRows.size &&
      2 * rows.countShared(startRows) > rows.size &&
      boundsIn(region) <= Math.max(mostBounds, boundsIn(start)) &&
      evidenceOn(rows) > leastEvidenceShare * evidence &&
      evidenceOn(shed) < 2 * leastEvidence + (shedShare * gain * shed.size) / rows.size
    );
  };

  let best = draftOf(start);
  for (let turn = 0; turn < mostTurns; turn++) {
    const gains = new Float64Array(among.rowCount);
    for (const row of among.indices()) gains[row] = gainOf(row, undiluted * best.shift);
    const objective = objectiveFor(best.rows);
    const next = draftOf(climb(scan, (region) => splitSample(rowsIn(among, region), gains), objective, best.region));
    if (!(next.worth > best.worth && isCore(next))) break;
    best = next;
  }
  return best.region;
}
