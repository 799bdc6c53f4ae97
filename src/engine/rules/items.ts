import type { Condition, Term } from '../../model/condition';
import type { ReportProgress } from '../../model/progress';
import type { Rules } from '../../model/rules';
import { levelTerm } from '../hierarchies/level-conditions';
import { compareText, usedCodes } from '../hierarchies/structure/level-counts';
import { holdsPostalNumbers } from '../hierarchies/structure/value-structure';
import { asCategory } from '../roles/as-category';
import type { Feature } from '../roles/dataset';
import type { ItemTree } from '../search/space';
import type { Codes, NumberColumn } from '../table/table';
import { take } from '../table/take-rows';
import { correlatedColumns } from './correlation';
import { kMeansEdges } from './k-means';
import { binConditions, binValues } from './number-bins';

/** The conditions that a rule can use, numbered as in a search space of `trees`. */
export interface Items extends Pick<Rules, 'edges' | 'dropped'> {
  readonly trees: readonly ItemTree[];
  /** `place` is the feature's position in the file. */
  readonly terms: readonly { readonly term: Term; readonly place: number }[];
}

export interface ItemSettings {
  readonly bins: number;
  readonly maxCorrelation: number;
  readonly leastRows: number;
}

export function countCodesAt(codes: Codes, codeCount: number, rows: Uint32Array): Uint32Array {
  const counts = new Uint32Array(codeCount);
  for (let index = 0; index < rows.length; index++) counts[codes[rows[index]]]++;
  return counts;
}

/** One item for each of the `chosen` codes, in their order. */
export function flatTree(family: string, codes: Codes, codeCount: number, chosen: readonly number[]): ItemTree {
  const itemOfCode = new Int32Array(codeCount).fill(-1);
  chosen.forEach((code, item) => (itemOfCode[code] = item));
  return { family, codes, itemOfCode, parents: chosen.map(() => -1) };
}

export function valuesAt(values: Float64Array, rows: Uint32Array): Float64Array {
  return rows.length === values.length ? values : take(values, rows);
}

export function buildItems(
  given: readonly Feature[],
  rows: Uint32Array,
  { bins, maxCorrelation, leastRows }: ItemSettings,
  report: ReportProgress,
): Items {
  const features = given.map((feature) =>
    feature.kind !== 'category' && holdsPostalNumbers(feature) ? asCategory(feature) : feature,
  );
  const numeric = features.filter((feature): feature is NumberColumn => feature.kind !== 'category');
  const dropped = correlatedColumns(numeric, rows, maxCorrelation, report);
  const droppedNames = new Set(dropped.map(({ column }) => column));
  const frequentCodes = (codes: Codes, codeCount: number): number[] => {
    const counts = countCodesAt(codes, codeCount, rows);
    return usedCodes(counts).filter((code) => counts[code] >= leastRows && counts[code] < rows.length);
  };

  const edges: Rules['edges'] = [];
  const columns = features.flatMap((feature, place) => {
    report({ stage: 'Binning the features', fraction: place / features.length });
    if (droppedNames.has(feature.name)) return [];
    if (feature.kind === 'category') {
      const { name, codes, levels } = feature;
      const chosen = frequentCodes(codes, levels.length).sort((a, b) => compareText(levels[a], levels[b]));
      const terms = chosen.map((code) => ({ term: levelTerm({ feature }, [code]), place }));
      return [{ tree: flatTree(name, codes, levels.length, chosen), terms }];
    }
    const own = kMeansEdges(valuesAt(feature.values, rows), bins);
    edges.push({ column: feature.name, edges: own });
    const binned = binValues(feature.values, own);
    const conditions = binConditions(feature, binned);
    const chosen = frequentCodes(binned.codes, own.length + 2);
    const terms = chosen.map((code) => ({ term: [conditions[code - 1]], place }));
    return [{ tree: flatTree(feature.name, binned.codes, own.length + 2, chosen), terms }];
  });

  // By name, so that the order of the file's columns decides nothing where a limit is reached.
  const used = columns
    .filter(({ terms }) => terms.length > 0)
    .sort((a, b) => compareText(a.tree.family, b.tree.family));
  return { trees: used.map(({ tree }) => tree), terms: used.flatMap(({ terms }) => terms), edges, dropped };
}

export function conditionsOf({ terms }: Items, items: readonly number[]): Condition[] {
  return items.toSorted((left, right) => terms[left].place - terms[right].place).flatMap((item) => terms[item].term);
}
