import type { Condition, Term } from '../../model/condition';
import type { ReportProgress } from '../../model/progress';
import type { Rules } from '../../model/rules';
import { describeTerm } from '../../model/wording';
import { levelTerm } from '../features/level-conditions';
import type { Feature } from '../roles/dataset';
import type { ItemTree } from '../search/space';
import { asCategory } from '../table/as-category';
import { compareText } from '../table/order';
import { countCodes } from '../table/statistics';
import { missingCode, type Codes, type NumberColumn } from '../table/table';
import { valuesAt } from '../table/take-rows';
import { holdsPostalNumbers } from '../table/value-structure';
import { correlatedColumns } from './correlation';
import { kMeansEdges } from './k-means';
import { binConditions, binValues } from './number-bins';

/** The conditions that a rule can use, numbered as in a search space of `trees`. */
export interface RuleItems extends Pick<Rules, 'edges' | 'dropped'> {
  readonly trees: readonly ItemTree[];
  /** `place` is the feature's position in the file. */
  readonly terms: readonly { readonly term: Term; readonly place: number }[];
}

export interface ItemSettings {
  readonly bins: number;
  readonly maxCorrelation: number;
  readonly leastRows: number;
}

interface Candidates {
  readonly tree: ItemTree;
  readonly terms: RuleItems['terms'];
  /** The rows of its most frequent item. */
  readonly widest: number;
}

/** One item for each of the `chosen` codes, in their order. */
export function flatTree(family: string, codes: Codes, codeCount: number, chosen: readonly number[]): ItemTree {
  const itemOfCode = new Int32Array(codeCount).fill(-1);
  chosen.forEach((code, item) => (itemOfCode[code] = item));
  return { family, codes, itemOfCode, parents: chosen.map(() => -1) };
}

export function buildItems(
  given: readonly Feature[],
  rows: Uint32Array,
  { bins, maxCorrelation, leastRows }: ItemSettings,
  report: ReportProgress,
): RuleItems {
  const features = given.map((feature) =>
    feature.kind !== 'category' && holdsPostalNumbers(feature) ? asCategory(feature) : feature,
  );
  const numeric = features.filter((feature): feature is NumberColumn => feature.kind !== 'category');
  const dropped = correlatedColumns(numeric, rows, maxCorrelation, report);
  const droppedNames = new Set(dropped.map(({ column }) => column));
  const candidates: Candidates[] = [];
  const addColumn = (place: number, codes: Codes, codeCount: number, termOf: (code: number) => Term): void => {
    const counts = countCodes(codes, codeCount, rows);
    const chosen = [...counts.keys()]
      .filter((code) => code !== missingCode && counts[code] >= leastRows && counts[code] < rows.length)
      .map((code) => ({ code, term: termOf(code), place }))
      .sort((left, right) => compareText(describeTerm(left.term), describeTerm(right.term)));
    if (chosen.length === 0) return;
    const tree = flatTree(
      features[place].name,
      codes,
      codeCount,
      chosen.map(({ code }) => code),
    );
    candidates.push({
      tree,
      terms: chosen,
      widest: chosen.reduce((most, { code }) => Math.max(most, counts[code]), 0),
    });
  };

  const edges: Rules['edges'] = [];
  features.forEach((feature, place) => {
    report({ stage: 'Binning the features', fraction: place / features.length });
    if (feature.kind === 'category') {
      addColumn(place, feature.codes, feature.levels.length, (code) => levelTerm({ feature }, [code]));
    } else if (!droppedNames.has(feature.name)) {
      const binned = binValues(feature.values, kMeansEdges(valuesAt(feature.values, rows), bins));
      const conditions = binConditions(feature, binned);
      edges.push({ column: feature.name, edges: [...binned.edges] });
      addColumn(place, binned.codes, conditions.length + 1, (code) => [conditions[code - 1]]);
    }
  });

  // Narrow conditions first, which makes the search smallest; the order of the file decides nothing.
  const used = candidates.sort((a, b) => a.widest - b.widest || compareText(a.tree.family, b.tree.family));
  return { trees: used.map(({ tree }) => tree), terms: used.flatMap(({ terms }) => terms), edges, dropped };
}

export function ruleConditions({ terms }: RuleItems, items: readonly number[]): Condition[] {
  return items.toSorted((left, right) => terms[left].place - terms[right].place).flatMap((item) => terms[item].term);
}
