import type { Condition, RangeCondition, Term } from '../../model/condition';
import type { ReportProgress } from '../../model/engine-api';
import { describeTerm, valueTypeOf, type ValueType } from '../../model/notation';
import type { Settled } from '../../model/options/option';
import type { miningOptions } from '../../model/options/table';
import type { Rules } from '../../model/rules';
import { codeCountOf, codesOf } from '../features/axis';
import { firstCodeOf, isRangeClause, termOf, type RangeClause } from '../features/clause';
import { levelPartition, rangePartition, type Partition } from '../features/partition';
import type { Feature } from '../roles/dataset';
import { selectItems, type Items } from '../search/trees/tree';
import { asCategory } from '../table/as-category';
import { boundsOfBin } from '../table/bins';
import { compareText } from '../table/order';
import type { Ranks } from '../table/rank-values';
import { roundestBetween } from '../table/round-bounds';
import { countCodes, usedCodes } from '../table/statistics';
import { isNumeric, missingCode, valuesAt } from '../table/table';
import { holdsPostalNumbers } from '../table/value-structure';
import { correlatedColumns } from './correlation';
import { kMeansEdges } from './k-means';

/** The conditions that a rule can use. */
export interface RuleItems extends Items, Pick<Rules, 'edges' | 'dropped'> {
  /** By item. `place` is the feature's position in the file. */
  readonly terms: readonly { readonly term: Term; readonly place: number }[];
}

/** The shortest numbers that split each of these columns where the edges that they were binned at do. */
export function shortEdges(edges: readonly number[], columns: readonly Ranks[], kind?: ValueType): number[] {
  return edges.map((edge, bin) => {
    const below = Math.max(...columns.map(({ highs }) => highs[bin + 1]));
    const above = Math.min(...columns.map(({ lows }) => lows[bin + 2]));
    return Number.isFinite(above - below) ? roundestBetween(below, above, kind, edge) : edge;
  });
}

/** A bin has its exact bounds, and a label with the shortest bounds that select the same rows. */
function binTerm(clause: RangeClause, edges: readonly number[]): Term {
  const { feature, ranks } = clause.axis;
  const bounds = boundsOfBin(shortEdges(edges, [ranks], valueTypeOf(feature)), clause.from - 1);
  const [short] = termOf({ ...clause, bounds });
  const { column, part } = short as RangeCondition;
  return [{ column, ...(part && { part }), ...clause.bounds, label: describeTerm([short]) }];
}

export function buildItems(
  given: readonly Feature[],
  rows: Uint32Array,
  { bins, maxCorrelation, leastRows }: Settled<typeof miningOptions> & { leastRows: number },
  report: ReportProgress,
): RuleItems {
  const features = given.map((feature) =>
    isNumeric(feature) && holdsPostalNumbers(feature) ? asCategory(feature) : feature,
  );
  const dropped = correlatedColumns(features.filter(isNumeric), rows, maxCorrelation, report);
  const edges: Rules['edges'] = [];
  const partitionOf = (feature: Feature): Partition => {
    if (!isNumeric(feature)) return levelPartition({ feature }, usedCodes(feature));
    if (dropped.some(({ column }) => column === feature.name)) return [];
    const own = kMeansEdges(valuesAt(feature.values, rows), bins);
    edges.push({ column: feature.name, edges: own });
    return rangePartition(feature, own);
  };

  const trees = features.flatMap((feature, place) => {
    report({ stage: 'binningFeatures', fraction: place / features.length });
    const partition = partitionOf(feature);
    if (partition.length === 0) return [];
    const [{ axis }] = partition;
    const counts = countCodes(codesOf(axis), codeCountOf(axis), rows);
    const children = partition
      .filter((clause) => firstCodeOf(clause) !== missingCode)
      .map((clause) => ({ clause, place, size: counts[firstCodeOf(clause)], children: [] }))
      .filter(({ size }) => size >= leastRows && size < rows.length)
      .map((node) => ({
        ...node,
        term: isRangeClause(node.clause) ? binTerm(node.clause, edges[edges.length - 1].edges) : termOf(node.clause),
      }))
      .sort((left, right) => compareText(describeTerm(left.term), describeTerm(right.term)));
    return children.length > 0
      ? [{ axis, children, widest: children.reduce((most, { size }) => Math.max(most, size), 0) }]
      : [];
  });
  // Narrow conditions first, which makes the search smallest; the order of the file decides nothing.
  trees.sort((left, right) => left.widest - right.widest || compareText(left.axis.family, right.axis.family));
  return { ...selectItems(trees, () => true), terms: trees.flatMap(({ children }) => children), edges, dropped };
}

export function ruleConditions({ terms }: RuleItems, items: readonly number[]): Condition[] {
  return items.toSorted((left, right) => terms[left].place - terms[right].place).flatMap((item) => terms[item].term);
}
