import type { MetricInfo } from '../../model/metric';
import type { FindingChanges } from '../../model/panel-api';
import type { Finding } from '../../model/subgroup';
import { formatValue } from '../../present/numbers';

/** Jaccard indices from which two findings are one finding, and from which it has kept its rows. */
const sameFinding = 0.5;
const sameRows = 0.95;

/** `overlaps[i][j]` is that of `current[i]` and `before[j]`. The closest pairs are matched first, each finding once. */
export function findingChanges(
  current: readonly Finding[],
  before: readonly Finding[],
  overlaps: readonly number[][],
  metric: Pick<MetricInfo, 'unit'>,
): FindingChanges {
  const pairs = overlaps
    .flatMap((row, now) => row.map((overlap, then) => ({ now, then, overlap })))
    .filter(({ overlap }) => overlap >= sameFinding)
    .sort((a, b) => b.overlap - a.overlap);
  const statuses: FindingChanges['current'] = current.map(() => ({ status: 'new' }));
  const matched = new Set<number>();
  for (const { now, then, overlap } of pairs) {
    if (statuses[now].before || matched.has(then)) continue;
    matched.add(then);
    const readsAlike = formatValue(current[now].value, metric) === formatValue(before[then].value, metric);
    statuses[now] = { status: overlap >= sameRows && readsAlike ? 'same' : 'changed', before: before[then] };
  }
  return { current: statuses, gone: before.filter((_, index) => !matched.has(index)) };
}
