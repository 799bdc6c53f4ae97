import type { FindingsSummary } from '../../model/audit';
import type { ReportProgress } from '../../model/engine-api';
import { message, type Message } from '../../model/message';
import type { Finding } from '../../model/subgroup';
import { hasSpread } from '../measures/likelihood';
import { valueOfTotals } from '../measures/statistic';
import type { Tail } from '../measures/tail-test';
import { minDefinedOf, scanOf } from '../search/scan';
import type { Study } from '../search/study';
import { seededRandom } from '../table/random';
import { PermutationTest } from './chance';
import { findingOf } from './describe';
import { discover, type Discovery } from './discover';
import { judge, rowsOutside, type Printed } from './judge';
import { detectableEffects } from './power';

export interface Findings {
  readonly findings: Finding[];
  /** In a comparison, what lies in the other direction. */
  readonly improvements: Finding[];
  readonly summary: FindingsSummary;
}

interface TailResult extends Discovery, Pick<FindingsSummary, 'shuffles' | 'detectable' | 'designEffect'> {
  readonly findings: Finding[];
  readonly standing: Printed[];
}

const nothingSearched = { rowShare: 0, lossShare: null, shuffles: 0, exactUpTo: 0, detectable: [] };

/** Why findings cannot be looked for, if so. */
function obstacleOf(study: Study): Message | undefined {
  const { metric, overall, tally, comparison } = study.measure;
  const { axes, minRows } = study.settings;
  const [value, minDefined] = [valueOfTotals(overall), minDefinedOf(study)];
  if (value === null) return message('undefinedEverywhere', [metric.title]);
  if (axes.length === 0) return message('noFeatures');
  if (!hasSpread(tally))
    return comparison && value === 0 ? message('modelsAgree') : message('constantValue', [metric, value]);
  if (overall.rows <= minRows) return message('tooFewRows', [overall.rows, minRows]);
  return overall.defined > minDefined
    ? undefined
    : message('tooFewDefined', [metric.title, overall.defined, minDefined]);
}

/** `tests` is how many tails share the false-alarm rate. */
function examineTail(study: Study, tail: Tail, tests: number, report: ReportProgress): TailResult {
  const scan = scanOf(study, tail, () => report({ stage: 'testingChance' }));
  const chance = new PermutationTest(scan, tests, seededRandom(study.options.seed));
  const discovery = discover(scan, chance);
  const standing = judge(study, scan, discovery.regions, chance.level);
  return {
    ...discovery,
    standing,
    findings: standing.map((_, index) => findingOf(study, scan, standing, index, chance.level)),
    shuffles: chance.shuffles,
    detectable: detectableEffects(study.measure, scan, chance.level),
    designEffect: scan.test.likelihood.designEffect,
  };
}

/** An excess that a few wild rows make is no reason to come first. Their interval is too wide to show any gap. */
const isSure = ({ interval: [low, high], rest, apart }: Finding): number =>
  Number(apart !== undefined || Number(rest.value) < low || Number(rest.value) > high);

const byExcess = (results: readonly TailResult[]): Finding[] =>
  results.flatMap(({ findings }) => findings).sort((a, b) => isSure(b) - isSure(a) || b.excess - a.excess);

export function findFindings(study: Study, report: ReportProgress): Findings {
  const { measure, options } = study;
  const obstacle = obstacleOf(study);
  if (obstacle) return { findings: [], improvements: [], summary: { ...nothingSearched, obstacle } };
  // A comparison always looks both ways, and its findings are the regressions.
  const tails = measure.comparison
    ? [measure.tails('worse'), measure.tails('better')]
    : [measure.tails(options.direction), []];
  const [results, improved] = tails.map((some) =>
    some.map((tail) => examineTail(study, tail, tails.flat().length, report)),
  );

  const standing = results.flatMap((result) => result.standing);
  const covered = measure.everyRow.without(rowsOutside(study, standing));
  const [{ detectable, designEffect }] = results;
  const summary = {
    rowShare: covered.size / covered.rowCount,
    lossShare: measure.lossShare?.(covered) ?? null,
    shuffles: [...results, ...improved].reduce((total, result) => total + result.shuffles, 0),
    exactUpTo: Math.min(...results.map((result) => result.exactUpTo)),
    isCutShort: results.some((result) => result.isCutShort),
    detectable,
    designEffect,
  };
  return { findings: byExcess(results), improvements: byExcess(improved), summary };
}
