import type { FindingsSummary, Shares } from '../../model/audit';
import type { ReportProgress } from '../../model/engine-api';
import { findingKinds } from '../../model/fault';
import { mostRegions } from '../../model/limits';
import { message, type Message } from '../../model/message';
import { measuredAlike, type Finding } from '../../model/subgroup';
import { miscalibrationOf } from '../measures/expectation/correction';
import { asPredicted } from '../measures/expectation/expectation';
import { lacksSignal } from '../measures/expectation/forecasts';
import { hasSpread } from '../measures/likelihood';

import type { Tail } from '../measures/tail-test';
import type { Region } from '../search/region';
import { minDefinedOf, ofAnySize, scanOf } from '../search/scan';
import type { Study } from '../search/study';

import { seededRandom } from '../table/random';
import type { RowSet } from '../table/row-set';
import { PermutationTest } from './chance';
import { findDepartures, type Departures } from './departures';
import { findingOf, type Standing } from './describe';
import { discover, extentOf, type Extent } from './discover';
import { apartOf, excessAlike, judge, rowsOutside, type Trial } from './judge';
import { diagnoseDeparture, diagnoseGap, yardstickOf, type Yardstick } from './kinds';
import { findOutages } from './outages';
import { exactlyWorded } from './rough';
import { detectableEffects } from './power';
import { sketchOf } from './sketch';

export interface Findings {
  readonly findings: Finding[];
  /** In a comparison, what lies in the other direction. */
  readonly improvements: Finding[];
  readonly summary: FindingsSummary;
}

interface Described {
  readonly finding: Finding;
  /** Without the rows of stronger findings, or a wide group would come first merely for holding them. */
  readonly ownExcess: number;
}

interface TailResult extends Extent, Pick<FindingsSummary, 'shuffles' | 'detectable' | 'chanceLevel'> {
  readonly described: Described[];
  readonly standing: Standing[];
}

export const nothingSearched = {
  ...{ rowShare: 0, lossShare: null, shuffles: 0, chanceLevel: 0, detectable: [], hasExpectation: false },
  ...{ exactUpTo: 0, budgetReached: false, hasEveryPair: false },
};

/** Hard rows need no action, so only the largest few are looked for. */
const mostHardRegions = 3;

/** Why findings cannot be looked for, if so. */
export function obstacleOf(study: Study): Message | undefined {
  const { metric, overall, tally, comparison } = study.measure;
  const { axes, minRows } = study.settings;
  const [value, minDefined] = [study.measure.valueOf(overall), minDefinedOf(study)];
  if (value === null) return message(overall.defined > 0 ? 'undefinedOverall' : 'undefinedEverywhere', [metric.title]);
  if (axes.length === 0) return message('noFeatures');
  if (!hasSpread(tally))
    return comparison && value === 0 ? message('modelsAgree') : message('constantValue', [metric, value]);
  if (overall.rows <= minRows) return message('tooFewRows', [overall.rows, minRows]);
  return overall.defined > minDefined
    ? undefined
    : message('tooFewDefined', [metric.title, overall.defined, minDefined]);
}

/** Each is judged again by the last fit, on its rows outside those that were found before it. */
function standingDepartures(study: Study, { found, yardstick }: Departures): Standing[] {
  const { measure } = study;
  const [tail] = measure.tails('worse');
  return found.flatMap((departure, index) => {
    const ownRows = departure.rows.and(rowsOutside(study, found.slice(0, index)));
    const diagnosis = diagnoseDeparture(study, yardstick, { ...departure, ownRows });
    // Where the metric is undefined, the rows are no part of this audit.
    if (!diagnosis || !measure.contrastWithin(departure.rows).interval) return [];
    return { ...departure, tail, diagnosis };
  });
}

/** For a metric that is searched as it is. */
function standingOutages(
  study: Study,
  trial: Omit<Trial, 'chanceLevel'>,
  yardstick?: Yardstick,
): Omit<Standing, 'chanceLevel'>[] {
  const { measure } = study;
  return findOutages(study, () => measure.statistic.linear, [trial.tail.sign]).flatMap((outage) => {
    const { value, rest, interval } = measure.contrastWithin(outage.rows);
    if (!measure.matters(value, rest.value, trial.tail) || !interval) return [];
    const diagnosis = yardstick && diagnoseDeparture(study, yardstick, { ...outage, ownRows: outage.rows });
    return { ...outage, ...trial, diagnosis: diagnosis ?? { kind: 'unexplained' } };
  });
}

/** `tests` is how many tails share the false-alarm rate. */
function examineTail(
  study: Study,
  tail: Tail,
  tests: number,
  onProgress: () => void,
  departures?: Departures,
  yardstick = departures?.yardstick,
): TailResult {
  const { measure, options } = study;
  const frequent = scanOf(study, measure.test(tail), onProgress);
  const scan = ofAnySize(frequent, study);

  const chance = new PermutationTest(scan, tests, seededRandom(options.seed));
  const settled = departures
    ? standingDepartures(study, departures)
    : standingOutages(study, { scan, tail }, yardstick).map((outage) => ({ ...outage, chanceLevel: chance.level }));
  const { regions, ...extent } = discover(
    scan,
    chance,
    rowsOutside(study, settled),
    departures ? mostHardRegions : mostRegions,
  );
  const trial = { scan, tail, chanceLevel: chance.level };
  const level = departures?.chanceLevel ?? chance.level;
  const standingGaps = (some: readonly Region[]): Standing[] => {
    const judged = judge(study, trial, settled, some);
    const gaps = judged.slice(settled.length).flatMap((each, index) => {
      const apart = apartOf(study, judged, settled.length + index);
      const diagnosis = yardstick
        ? diagnoseGap(study, yardstick, { ...each, ownRows: apart.rows }, measuredAlike(apart.contrast), level)
        : { kind: 'unexplained' as const };
      return diagnosis ? { ...each, ...trial, diagnosis } : [];
    });
    // The rows of one that has no kind go back among those that the others are set against.
    return settled.length + gaps.length < judged.length ? standingGaps(gaps.map(({ region }) => region)) : gaps;
  };
  const standing = [...settled, ...standingGaps(regions.map((region) => exactlyWorded(study, trial, region)))];
  return {
    ...(departures ? extentOf([departures, { ...extent, isCutShort: false }]) : extent),
    standing,
    described: standing.map((each, index) => {
      const { rows, contrast } = apartOf(study, standing, index);
      return {
        finding: findingOf(study, standing, index, departures?.yardstick.soundRows),
        ownExcess: excessAlike(study, rows, contrast, each.tail),
      };
    }),
    shuffles: chance.shuffles + (departures?.shuffles ?? 0),
    chanceLevel: Math.max(level, chance.level),
    detectable: detectableEffects(measure, frequent, Math.max(level, chance.level)),
  };
}

/** An excess that a few wild rows make is no reason to come first. Their interval is too wide to show any gap. */
function isSure(finding: Finding): number {
  const { interval, rest, apart } = measuredAlike(finding);
  const [low, high] = interval ?? finding.interval;
  return Number(apart !== undefined || Number(rest.value) < low || Number(rest.value) > high);
}

const mostImportantFirst = (left: Finding, right: Finding): number =>
  findingKinds.indexOf(left.kind) - findingKinds.indexOf(right.kind) ||
  (right.fault?.saving ?? 0) - (left.fault?.saving ?? 0) ||
  isSure(right) - isSure(left);

const inOrder = (results: readonly TailResult[]): Finding[] =>
  results
    .flatMap(({ described }) => described)
    .sort((left, right) => mostImportantFirst(left.finding, right.finding) || right.ownExcess - left.ownExcess)
    .map(({ finding }) => finding);

export const sharesOf = ({ measure }: Study, rows: RowSet): Shares => ({
  rowShare: rows.size / rows.rowCount,
  lossShare: measure.lossShare?.(rows) ?? null,
});

export function findFindings(study: Study, report: ReportProgress): Findings {
  const { measure, options } = study;
  const obstacle = obstacleOf(study);
  if (obstacle) return { findings: [], improvements: [], summary: { ...nothingSearched, obstacle } };
  const onProgress = (): void => report({ stage: 'testingChance' });

  const forecasts = options.direction === 'worse' ? measure.forecasts() : [];
  // A metric that cannot be high for hard rows, such as bias, is itself a search for departures.
  const departures = forecasts.length > 0 && measure.expected ? findDepartures(study, onProgress) : undefined;

  const asItStands = { expectations: forecasts.map(asPredicted), soundRows: measure.everyRow };
  const yardstick = departures?.yardstick ?? (forecasts.length > 0 ? asItStands : undefined);
  const { overall } = departures?.yardstick ?? yardstickOf(study, asItStands.expectations, measure.everyRow);

  // A comparison always looks both ways, and its findings are the regressions.
  const tails = measure.comparison
    ? [measure.tails('worse'), measure.tails('better')]
    : [measure.tails(options.direction), []];
  const [results, improved] = tails.map((some) =>
    some.map((tail) => examineTail(study, tail, tails.flat().length, onProgress, departures, yardstick)),
  );

  const covered = measure.everyRow.without(
    rowsOutside(
      study,
      results.flatMap(({ standing }) => standing),
    ),
  );
  const [{ detectable, chanceLevel }] = results;
  const summary = {
    ...sharesOf(study, covered),
    chanceLevel,
    ...(covered.size > 0 && { sketch: sketchOf(study) }),
    shuffles: [...results, ...improved].reduce((total, result) => total + result.shuffles, 0),
    ...extentOf(results),
    hasExpectation: yardstick !== undefined,
    ...(overall && { offOverall: miscalibrationOf(overall) }),
    ...(measure.expected && lacksSignal(study.dataset.target, measure.design) && { lacksSignal: true }),
    ...(departures?.isBent && { isBent: true }),
    ...(departures?.searchedRows && { searchedRows: departures.searchedRows }),
    detectable,
  };
  return { findings: inOrder(results), improvements: inOrder(improved), summary };
}
