import { sort } from 'd3-array';
import type { Feature } from '../roles/dataset';
import { bestTermAxes, contrastWith } from '../search/term-axes';
import { splitSample } from '../search/trees/histogram';
import type { DocumentColumn } from '../table/documents';
import { RowSet } from '../table/row-set';
import type { BinnedColumn } from './binned-target';

const [mostTerms, mostBins] = [8, 8];

/** The words or items that say most about the prediction's largest bins. */
function termsFor(
  column: DocumentColumn,
  { binOfRow, counts }: BinnedColumn,
  rows: Uint32Array,
  leastRows: number,
): Feature[] {
  const bins = sort(counts.keys(), (bin) => -counts[bin]).slice(0, counts.length === 2 ? 1 : mostBins);
  const axes = bins.flatMap((bin) => {
    const sample = splitSample(
      RowSet.of(binOfRow.length, rows),
      Float64Array.from(binOfRow, (own) => +(own === bin)),
    );
    return bestTermAxes(column, sample, contrastWith(sample.tally, leastRows), Math.ceil(mostTerms / bins.length));
  });
  return [...new Set(axes.map(({ feature }) => feature))];
}

/** Each text or list is followed by its terms, as features of two values. */
export function withTerms(
  features: readonly Feature[],
  predicted: BinnedColumn,
  rows: Uint32Array,
  leastRows: number,
): Feature[] {
  return features.flatMap((feature) =>
    feature.kind === 'number' && feature.lengthOf
      ? [feature, ...termsFor(feature.lengthOf, predicted, rows, leastRows)]
      : feature,
  );
}
