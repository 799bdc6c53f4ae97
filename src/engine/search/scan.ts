import { ClusteredTest } from '../measures/clustered-test';
import { scorerOf } from '../measures/likelihood';
import type { TailTest } from '../measures/tail-test';
import type { RowSet } from '../table/row-set';

import type { Tally } from '../table/tally';

import type { SearchLimits } from './search';
import type { SearchSettings, Study } from './study';
import type { Objective } from './trees/best-clause';

/** A search for the region that one test scores highest. A resample is the same scan with another test. */
export interface Scan extends SearchSettings, Pick<SearchLimits, 'onProgress'> {
  readonly test: TailTest;

  readonly minDefined: number;
  /** The least rows of a tree's node. A smaller region comes from several nodes, or from a column's best condition. */
  readonly minItemRows: number;
}

/** A region rests on at least so many defined outcomes, whatever the support. */
export const leastDefined = 10;
/** There is a scan for each finding and each resample, so each gets this share of the work budget. */
const budgetShare = 0.45;

export function minDefinedOf({ measure: { overall }, settings }: Study): number {
  return Math.max(leastDefined, Math.ceil((settings.minRows * overall.defined) / overall.rows));
}

/** For regions of `among` that have the ranked list's support. */
export function scanOf(
  study: Study,
  test: TailTest,
  onProgress: Scan['onProgress'],
  among = study.measure.everyRow,
  units = study.measure.design.units,
): Scan {
  const { settings } = study;
  const limits = {
    minDefined: minDefinedOf(study),
    minItemRows: settings.minRows,
    budget: budgetShare * settings.budget,
  };
  return { ...settings, ...limits, test: ClusteredTest.of(test, units, among), onProgress };
}

export const scanAmong = (scan: Scan, rows: RowSet): Scan => ({ ...scan, test: scan.test.among(rows) });

/** Unless the user has given a support, evidence alone decides how small a region may be. */
export function ofAnySize(scan: Scan, { options }: Study): Scan {
  return options.support ? scan : { ...scan, minRows: leastDefined, minDefined: leastDefined };
}

/** Scores a part of some rows, whose tally is `all`, against the rest of them. */
export function objectiveOf(
  { test, axes, minRows, minDefined }: Scan,
  all: Tally,
  by: 'score' | 'fit' = 'score',
): Objective {
  const score = scorerOf(test.likelihood, all)[by];
  return {
    score: (tally) => (tally.rows >= minRows && tally.defined >= minDefined ? score(tally) : -Infinity),
    // Each column is another chance for noise.
    price: Math.max(6, 4 + Math.log(axes.length)),
  };
}
