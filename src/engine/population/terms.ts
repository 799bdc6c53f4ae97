import type { Condition } from '../../model/condition';
import type { View } from '../../model/engine-api';
import { PairedMeasure } from '../measures/paired';
import type { Statistic } from '../measures/statistic';
import type { Study } from '../search/study';
import { onFormulas, type Formula } from '../table/formula';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { columnNamed, isNumber, type Table } from '../table/table';
import { not, presence, reproduces, sourcesOf, type TargetSources } from './sources';

const { times, minus, over, abs, choose, orElse, isDefined, isUpTo } = onFormulas;

/** A study as formulas, by which a database measures rows that were never fetched. */
export interface Terms {
  readonly study: Study;
  readonly sources: TargetSources;
  /** The rows that should be judged, and what more they need for it. */
  readonly due: readonly Condition[];
  readonly needs: readonly Condition[];
  /** That a row has all of the model's outputs. */
  readonly answers: readonly Condition[];
  readonly weight: Formula;
  /** With none, the metric is no sum that the database can work out. */
  readonly models: readonly Statistic[];
  readonly isDefined: Formula;
  /** Each model's numerator and denominator, with the weight, and 0 where it is undefined. */
  readonly fractions: readonly Formula[];
  readonly isOutlier: Formula;
  /** Outliers are no part of this view. */
  readonly isTamed: boolean;
}

/** `whole` is the sample before any row was left out. A `filled` view is made from the study of the plain one. */
export function termsOf(study: Study, whole: Table, view?: View): Terms {
  const { dataset, measure } = study;
  const { table, roles, target, due: { scope = dataset.scope, required = [] } = {} } = dataset;
  const presenceOf = (names: readonly (string | null | undefined)[]): Condition[] =>
    table.columns.filter(({ name }) => names.includes(name)).map(presence);
  const outputs =
    target.kind === 'outcome' && !target.areGaps && !target.areScores && !target.baseline
      ? []
      : required.filter((name) => name !== roles.truth);
  const answers = presenceOf([...outputs, roles.score, roles.lower, roles.upper]);
  const isOfGaps = view === 'missing' || view === 'unlabelled';
  const isExplained = matchRows(whole, [...scope, ...presenceOf(required)]).size === table.rowCount;
  const due = isOfGaps || !isExplained ? dataset.scope : scope;
  const needs =
    isOfGaps || !isExplained
      ? []
      : presenceOf(view === 'filled' && target.kind !== 'outcome' ? [roles.truth] : required);

  const gaps = not({ meets: view === 'missing' ? answers : presenceOf([roles.truth]) });
  const [plain, sources] = [sourcesOf(dataset), sourcesOf(dataset, view === 'filled')];
  const models = measure instanceof PairedMeasure ? measure.models : [measure.statistic];
  const formulasBy = (own: TargetSources): (readonly [Formula, Formula?])[] =>
    models.map(({ formula }) => (isOfGaps ? [gaps] : (formula?.(own) ?? [NaN])));
  const plainFormulas = formulasBy(plain);
  const weightColumn = roles.weight === undefined || isOfGaps ? undefined : columnNamed(table, roles.weight);
  const weight: Formula = weightColumn ? { column: weightColumn.name } : 1;
  const whereWeighed = (value: Formula): Formula => (weightColumn ? choose(isUpTo(weight, 0), NaN, value) : value);
  const isSummed =
    (!weightColumn || isNumber(weightColumn)) &&
    plainFormulas.every(
      ([top, bottom], at) =>
        !Number.isNaN(top) && reproduces(table, whereWeighed(bottom ? over(top, bottom) : top), models[at].outcomes),
    );

  const formulas = !isSummed ? [] : view === 'filled' ? formulasBy(sources) : plainFormulas;
  const owns = formulas.map(([top]) => isDefined(whereWeighed(top)));
  const [first = 1, second] = owns;
  const isOnOwnRows = measure instanceof PairedMeasure && measure.isOnOwnRows;
  const defined = second === undefined ? first : isOnOwnRows ? choose(first, 1, second) : times(first, second);
  const fractions = formulas.flatMap(([top, bottom], at) => {
    const counts = second === undefined || isOnOwnRows ? owns[at] : defined;
    const weighed = (value: Formula): Formula => (weightColumn ? times(weight, value) : value);
    return [
      orElse(weighed(second === undefined ? top : times(counts, top)), 0),
      weighed(bottom ? times(counts, orElse(bottom, 0)) : counts),
    ];
  });

  const { centre, limit = 0 } = measure.spread;
  const mayStray = isSummed && view !== 'filled' && limit > 0 && formulas[0][1] === undefined;
  const outcome = mayStray ? (second === undefined ? formulas[0][0] : minus(formulas[0][0], formulas[1][0])) : 0;
  return {
    ...{ study, due, needs, answers, weight, fractions, isDefined: defined, sources: plain },
    models: isSummed ? models : [],
    isOutlier: mayStray ? orElse(not(isUpTo(abs(minus(outcome, centre)), limit)), 0) : 0,
    isTamed: view === 'tamed',
  };
}

/** The sample's rows that meet the conditions. */
export const sampledRows = ({ study }: Terms, conditions: readonly Condition[]): RowSet =>
  matchRows(study.dataset.table, conditions);
