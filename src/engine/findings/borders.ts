import { mean } from 'd3-array';
import { isShift } from '../../model/fault';
import { correctionOf, leastEvidence, type Correction } from '../measures/expectation/correction';
import type { Expectation } from '../measures/expectation/fit-line';
import type { Way } from '../measures/expectation/forecasts';
import { TailTest } from '../measures/tail-test';
import { lengthPrice } from '../search/best-region';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, type Scan } from '../search/scan';
import { RowSet } from '../table/row-set';
import { meanOf } from '../table/tally';
import { polish } from './polish';

/** A departure with its border placed. */
export interface Placed {
  readonly scan: Scan;
  readonly region: Region;
  /** One for each forecast, fitted without it. */
  readonly apart: Expectation[];
}

/** What placing a border needs of the search around it. */
export interface Surroundings {
  readonly soundRows: RowSet;
  /** The index of the forecast that the region departs from. */
  readonly forecast: number;
  fitTo(rows: RowSet): Expectation[];
  scanOf(expectation: Expectation, way: Way): Scan;
}

const mostTurns = 3;
/** A fit on this share of the rows speaks for the table. */
export const bulkShare = 0.7;
/** Two regions that overlap this much are one, but for their borders. */
export const sameOverlap = 0.9;
/** A correction covers further rows if it moves them at least this share as far. */
const coveredShare = 0.5;
/** A loose region is taken for a biased one where a correction has at least this share of its score. */
const signedShare = 0.3;

export const isBulk = (rows: RowSet): boolean => rows.size >= bulkShare * rows.rowCount;

/**
 * One shift of the log-odds moves some rows' residuals more than others', and polishing then cuts the others away. A
 * condition goes if one correction moves the rows on both sides of it and is no worse for that, or is clearly better.
 */
function pruned({ scan, region }: Placed, expectation: Expectation, soundRows: RowSet): Region {
  const { price } = objectiveOf(scan, scan.test.tally);
  const { links, dispersions, forecast } = expectation;
  const first = correctionOf(expectation, rowsIn(soundRows, region));
  let [kept, evidence] = [region, first.evidence];
  if (evidence < leastEvidence || scan.test.likelihood.model === 'scales') return region;
  // A slope can stand in for a condition by moving the rows beyond it the other way.
  const along = (move: number): number => (isShift(first.shape) ? Math.sign(first.net) * move : Math.abs(move));
  for (const clause of region.toReversed()) {
    const wider = kept.filter((other) => other !== clause);
    if (wider.length === 0) break;
    const [rows, widerRows] = [rowsIn(soundRows, kept), rowsIn(soundRows, wider)];
    const own = correctionOf(expectation, widerRows);
    const moveOf = (some: RowSet): number =>
      mean(
        some.indices(),
        (row) => along(own.linkOf(row) - links[row]) / Math.sqrt(dispersions[forecast.spreads.codes[row]]),
      ) ?? 0;
    const isCovered = moveOf(widerRows.without(rows)) >= coveredShare * moveOf(rows);
    const needed = isCovered ? evidence - price : evidence + lengthPrice;
    // At one noisiness, or sound rows would add to the evidence merely by being quiet.
    const gained = (own.gain * first.evidence) / first.gain;
    if (gained >= Math.max(leastEvidence, needed)) [kept, evidence] = [wider, gained];
  }
  return kept;
}

/** A fit without some rows can make others look worse still. Polishing then leaves for those, or for their mirror. */
function hasStrayed(apart: Expectation, from: RowSet, to: RowSet): boolean {
  if (to.countShared(from) === 0) return true;
  return isBulk(to) && 2 * correctionOf(apart, to).evidence < correctionOf(apart, from).evidence;
}

/** A large fault pulls the fit towards itself, so its border is placed, in turns, by a fit without it. */
export function placed(
  start: Region,
  way: Way,
  score: number,
  { soundRows, forecast, fitTo, scanOf }: Surroundings,
): Placed {
  for (let turn = 1, region = start; ; turn++) {
    const rows = rowsIn(soundRows, region);
    const apart = fitTo(soundRows.without(rows));
    const draftOf = (own: Way): Placed => {
      const scan = scanOf(apart[forecast], own);
      return { scan, apart, region: polish(scan, soundRows, region, { mayRestart: turn === 1 && region.length > 1 }) };
    };
    const correctionIn = (some: Region): Correction => correctionOf(apart[forecast], rowsIn(soundRows, some));
    let draft = draftOf(way);
    if (way === 'loose') {
      // A bias shows as looseness too, but its sign draws a sharper border.
      const own = correctionIn(draft.region);
      const signed = draftOf(own.net > 0 ? 'above' : 'below');
      if (correctionIn(signed.region).evidence > Math.max(own.evidence, signedShare * score)) draft = signed;
    }
    if (way !== 'loose' && hasStrayed(apart[forecast], rows, rowsIn(soundRows, draft.region)))
      return { ...draft, region };
    region = pruned(draft, apart[forecast], soundRows);
    if (turn === mostTurns || rowsIn(soundRows, region).jaccard(rows) > sameOverlap) return { ...draft, region };
  }
}

/** Rows that were set aside cost a region nothing. Where they are most of it, it is polished as if they were sound. */
export function closelyWorded(scan: Scan, region: Region, soundRows: RowSet): Region {
  const [everyRow, own] = [RowSet.all(soundRows.rowCount), rowsIn(soundRows, region)];
  if (2 * own.size >= rowsIn(everyRow, region).size) return region;
  const { likelihood, values } = scan.test;
  const usual = meanOf(soundRows.without(own).tally(values)) ?? 0;
  const test = new TailTest(
    likelihood,
    values.map((value, row) => (soundRows.has(row) ? value : usual + 0 * value)),
  );
  return polish({ ...scan, test }, everyRow, region);
}
