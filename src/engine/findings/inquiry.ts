import { auditDefaults } from '../../model/defaults';
import { limitsOf, type Study } from '../audit/study';
import type { Axis } from '../features/axis';
import { scorerOf } from '../measures/likelihood';
import type { SearchLimits } from '../search/search';
import type { Objective } from '../search/trees/best-clause';
import type { TreeSettings } from '../search/trees/tree';
import type { Tally } from '../table/tally';
import type { Evidence } from './evidence';
import { everyRow, tallyOfSet, type RowSet } from './row-set';

/** One look for findings in one direction. A shuffle is the same inquiry with other evidence. */
export interface Inquiry {
  readonly axes: readonly Axis[];
  readonly evidence: Evidence;
  /** All of them. */
  readonly rows: RowSet;
  readonly criterion: TreeSettings['criterion'];
  readonly treeSupport: number;
  readonly published: boolean;
  readonly minRows: number;
  readonly minDefined: number;
  readonly limits: Omit<SearchLimits, 'headStart'>;
}

/** A finding rests on at least so many defined outcomes, whatever the support. */
const leastDefined = 10;
/** An inquiry searches once for each finding and each shuffle, so each search gets this share of the work budget. */
const budgetShare = 0.45;

export function minDefinedOf({ all, minRows }: Study): number {
  return Math.max(leastDefined, Math.ceil((minRows * all.defined) / all.rows));
}

export function inquiryOf(study: Study, evidence: Evidence, onProgress: SearchLimits['onProgress']): Inquiry {
  const { axes, minRows, options } = study;
  const { criterion = auditDefaults.criterion, treeSupport = auditDefaults.treeSupport, published = false } = options;
  const minDefined = minDefinedOf(study);
  const limits = limitsOf(study, onProgress);
  return {
    axes,
    evidence,
    rows: everyRow(study.all.rows),
    criterion,
    treeSupport,
    published,
    minRows,
    minDefined,
    limits: { ...limits, budget: budgetShare * limits.budget },
  };
}

/** In log-likelihood ratio. It rises with the columns, each of which is another chance for noise. */
export function priceOfCondition({ axes }: Inquiry): number {
  return Math.max(6, 4 + Math.log(axes.length));
}

export function tallyIn({ evidence, rows: every }: Inquiry, rows: RowSet): Tally {
  return rows === every ? evidence.all : tallyOfSet(rows, evidence.sample.values);
}

/** Scores a part of some rows against the rest of them. */
export function objectiveOf(inquiry: Inquiry, all: Tally, measure: 'score' | 'fit' = 'score'): Objective {
  const { minRows, minDefined, published } = inquiry;
  const score = scorerOf(inquiry.evidence.likelihood, all)[measure];
  const price = priceOfCondition(inquiry);
  const isAllowed = ({ rows, defined }: Tally): boolean => rows >= minRows && defined >= minDefined;
  return { score: (tally) => (isAllowed(tally) ? score(tally) : -Infinity), price, freedomPrice: 1, published };
}
