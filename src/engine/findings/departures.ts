import { max, sum } from 'd3-array';
import { mostRegions } from '../../model/limits';
import { bent } from '../measures/expectation/bend';
import { bestCorrection } from '../measures/expectation/correction';
import { jointFit } from '../measures/expectation/expectation';
import { residualTest } from '../measures/expectation/residual-tests';
import { sampledStudy, type SampledStudy } from '../search/sampled-study';
import type { Study } from '../search/study';
import { closelyWorded } from './borders';
import { DepartureSearch, refitted, residualScan, type Departure } from './departure-search';
import { extentOf, type Extent } from './discover';
import { printed, rowsOutside } from './judge';
import { yardstickOf, type Yardstick } from './kinds';
import { movedBounds } from './polish';

export interface Departures extends Extent {
  readonly found: readonly Departure[];
  readonly yardstick: Yardstick;
  readonly isBent: boolean;
  readonly shuffles: number;
  /** Where only a sample was searched. */
  readonly searchedRows?: number;
  /** The highest of any test. */
  readonly chanceLevel: number;
}

/** A round costs many passes over its rows, so in a tall table the search takes a sample that holds so many of evidence. */
const sampledRows = 100_000;

type Outcome = Pick<DepartureSearch, 'expectations' | 'soundRows'> & Pick<Departures, 'found'>;

/** What was found in a sample, with the expectation fitted and each bound placed on all rows. */
function onAllRows(study: Study, sample: SampledStudy, search: DepartureSearch, onProgress: () => void): Outcome {
  const { measure } = study;
  const drafts = search.found.map((departure) => ({
    ...departure,
    ...printed(study, sample.widened(departure.region)),
  }));
  const others = rowsOutside(study, drafts);
  const expectations = measure.forecasts().map((forecast) => {
    const stiff = drafts.length > 0 ? refitted(jointFit(forecast), others, false) : jointFit(forecast);
    return search.isCurved ? bent(stiff, others, true) : stiff;
  });
  let soundRows = measure.everyRow;
  const found = drafts.map(({ region, rows, way, chanceLevel }): Departure => {
    const expectation = expectations.length > 1 ? bestCorrection(expectations, rows).expectation : expectations[0];
    const scan = residualScan(study, residualTest(expectation, way, 0), soundRows, onProgress);
    const placed = printed(
      study,
      closelyWorded(scan, movedBounds(scan, others.or(rows).and(soundRows), region), soundRows),
    );
    soundRows = soundRows.without(placed.rows);
    return { ...placed, scan, chanceLevel };
  });
  return { found, expectations, soundRows };
}

/** Searches the residuals, tests, polishes, sets aside, fits the expectation again, and looks again. */
export function findDepartures(study: Study, onProgress: () => void): Departures {
  const [forecast] = study.measure.forecasts();
  const isTall = study.dataset.table.rowCount > sampledRows;
  const drawn = isTall
    ? sampledStudy(study, sampledRows / residualTest(jointFit(forecast), 'above', 0).tally.defined)
    : undefined;
  const sample = drawn?.study.measure.forecasts().length ? drawn : undefined;
  const search = new DepartureSearch(sample?.study ?? study, onProgress);
  let isCutShort = true;
  for (let round = 0; round <= mostRegions && isCutShort; round++) isCutShort = search.round();
  const { found, expectations, soundRows } = sample ? onAllRows(study, sample, search, onProgress) : search;
  const { isBent, leads, searches } = search;
  return {
    ...{ found, yardstick: yardstickOf(study, expectations, soundRows), isBent, ...extentOf(searches), isCutShort },
    shuffles: sum(leads, ({ chance }) => chance.shuffles),
    chanceLevel: max(leads, ({ chance }) => chance.level) ?? 0,
    searchedRows: sample?.study.dataset.table.rowCount,
  };
}
