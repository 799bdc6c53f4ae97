import { max, sum } from 'd3-array';
import { mostRegions } from '../../model/limits';
import { bent } from '../measures/expectation/bend';
import { bestCorrection } from '../measures/expectation/correction';
import { jointFit } from '../measures/expectation/expectation';
import { residualTest } from '../measures/expectation/residual-tests';
import { pairOutcomes } from '../measures/row-outcomes';
import { sampledStudy, type SampledStudy } from '../search/sampled-study';
import type { Study } from '../search/study';
import type { RowSet } from '../table/row-set';
import { closelyWorded } from './borders';
import { DepartureSearch, refitted, residualScan, type Departure } from './departure-search';
import { cutShort, extentOf, type Extent } from './discover';
import { printed, rowsOutside } from './judge';
import { yardstickOf, type Yardstick } from './kinds';
import { findOutages } from './outages';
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
function onAllRows(
  study: Study,
  among: RowSet,
  sample: SampledStudy,
  search: DepartureSearch,
  onProgress: () => void,
): Outcome {
  const { measure } = study;
  const drafts = search.found.map((departure) => ({
    ...departure,
    ...printed(study, sample.widened(departure.region)),
  }));
  const others = rowsOutside(study, drafts).and(among);
  const expectations = measure.forecasts().map((forecast) => {
    const stiff = others.size < others.rowCount ? refitted(jointFit(forecast), others, false) : jointFit(forecast);
    return search.isCurved ? bent(stiff, others, true) : stiff;
  });
  let soundRows = among;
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
  const residuals = (): Float64Array =>
    pairOutcomes(forecast.observed, forecast.predicted, (truth, said) => truth - said);
  const outages = findOutages(study, residuals, [1, -1]);
  const among = rowsOutside(study, outages);
  const search = new DepartureSearch(sample?.study ?? study, sample?.sampled(among) ?? among, onProgress);
  const isCutShort = search.run();
  const { found, expectations, soundRows } = sample ? onAllRows(study, among, sample, search, onProgress) : search;
  const { isBent, leads, searches } = search;
  const chanceLevel = max(leads, ({ chance }) => chance.level) ?? 0;
  const broken = outages.map(({ sign, ...outage }): Departure => {
    const test = residualTest(expectations[0], sign > 0 ? 'above' : 'below', 0);
    return { ...outage, scan: residualScan(study, test, soundRows, onProgress), chanceLevel };
  });
  return {
    found: [...broken, ...found],
    ...{
      yardstick: yardstickOf(study, expectations, soundRows),
      isBent,
      ...(isCutShort ? cutShort : extentOf)(searches),
    },
    isCutShort: isCutShort || outages.length >= mostRegions,
    shuffles: sum(leads, ({ chance }) => chance.shuffles),
    chanceLevel,
    searchedRows: sample?.study.dataset.table.rowCount,
  };
}
