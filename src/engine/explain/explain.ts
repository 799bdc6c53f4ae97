import { featureOf, isRange, termsOf, type Condition } from '../../model/condition';
import type { Explanation } from '../../model/explanation';
import { itemsOf } from '../search/forest';
import type { Study } from '../search/study';
import type { Tree } from '../search/trees/tree';
import { matchRows, rangedColumn } from '../table/match-rows';
import { rangeCondition } from '../table/range-conditions';
import { columnNamed, type Table } from '../table/table';
import { breakdownOf } from './breakdown';
import { calibrationOf } from './calibration';
import { correctiveConditions } from './corrective';
import { heatMapOf } from './heat-map';
import { latticeOf, shapleyValues } from './lattice';
import { boundStops } from './stops';

const mostCorrective = 5;
/** Of the subgroup's divergence; a smaller drop corrects nothing that a reader could see. */
const leastDropShare = 0.05;

/** A label that was made for other bounds would lie. */
function relabelled(table: Table, condition: Condition): Condition {
  if (!isRange(condition) || condition.of !== undefined) return condition;
  const column = rangedColumn(columnNamed(table, condition.column), condition);
  const { gt = -Infinity, le = Infinity } = rangeCondition(column, condition);
  const values = (column.allValues ?? column.values).filter((value) => value > gt && value <= le);
  const hasOneValue = values.every((value) => value === values[0]);
  return rangeCondition(column, condition, hasOneValue ? values[0] : undefined);
}

export function explainSubgroup(study: Study, trees: readonly Tree[], given: readonly Condition[]): Explanation {
  const { dataset, measure, options } = study;
  const conditions = given.map((condition) => relabelled(dataset.table, condition));
  const terms = termsOf(conditions);
  const inside = matchRows(dataset.table, conditions);
  const lattice = latticeOf(study, terms);
  const shapley = shapleyValues(lattice).map((value, position) => ({ conditions: terms[position], value }));

  const items = itemsOf(study, trees, options.search, measure.tails(options.direction)[0].sign);
  // Nested ranges of one column all say the same, so each column gives only its best.
  const corrective = correctiveConditions(study, items, conditions, inside)
    .filter((entry, index, entries) => entries.findIndex((other) => other.axis.family === entry.axis.family) === index)
    .filter(({ drop, divergence }) => drop >= leastDropShare * (drop + Math.abs(divergence)))
    .slice(0, mostCorrective)
    .map(({ conditions: added, rows, value, divergence, drop }) => ({
      conditions: added,
      rows,
      value,
      divergence,
      drop,
    }));

  const byWeight = shapley.toSorted((left, right) => Math.abs(right.value) - Math.abs(left.value));
  const named = [...byWeight, ...corrective]
    .map((entry) => featureOf(entry.conditions[0]))
    .filter((name) => dataset.roles.features.includes(name));
  const [x, y] = new Set([...named, ...dataset.roles.features]);
  return {
    subgroup: { conditions, ...measure.contrast(inside) },
    shapley,
    lattice: lattice.toSorted((left, right) => left.terms.length - right.terms.length),
    corrective,
    breakdown: breakdownOf(dataset, measure, inside),
    calibration: calibrationOf(measure, inside),
    heatMap: y === undefined ? null : heatMapOf(dataset, measure, conditions, [x, y]),
    stops: boundStops(dataset, conditions),
  };
}
