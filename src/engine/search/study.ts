import { withDefaults, type Settled } from '../../model/options/option';
import { auditOptions, usualLimits, type AuditOptions } from '../../model/options/table';
import type { Team } from '../../model/team';
import type { Axis } from '../features/axis';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { rowsForShare } from '../table/statistics';
import type { Tally } from '../table/tally';
import type { SearchLimits } from './search';
import type { TreeSettings } from './trees/tree';

/** What a search of a table's axes may combine, and how far it goes. */
export interface SearchSettings extends Omit<SearchLimits, 'headStart' | 'onProgress'> {
  readonly axes: readonly Axis[];
  readonly criterion: TreeSettings['criterion'];
  readonly treeSupport: number;
  readonly minRows: number;
}

/** What an audit and every later question about it start from. */
export interface Study {
  readonly dataset: Dataset;
  readonly measure: Measure;
  readonly options: Settled<typeof auditOptions>;
  readonly settings: SearchSettings;
}

/** About half a second of search. It is work, not time, so that results repeat. */
const workBudget = 1e9;
/** A tall table took long to read, so it may take longer to search. */
const workPerRow = 700;

export function studyOf(
  dataset: Dataset,
  axes: readonly Axis[],
  measure: Measure,
  given: AuditOptions,
  team?: Team,
): Study {
  const options = withDefaults(auditOptions, given);
  const { criterion, treeSupport, support, maxConditions } = options;

  const { rowCount } = dataset.table;
  const minRows = Math.max(support ? 1 : usualLimits.minRows, rowsForShare(support ?? usualLimits.support, rowCount));
  const maxLength = maxConditions === 'all' ? Infinity : (maxConditions ?? usualLimits.maxConditions);
  const budget = maxConditions ? Infinity : Math.max(workBudget, workPerRow * rowCount);
  return { dataset, measure, options, settings: { axes, criterion, treeSupport, minRows, maxLength, budget, team } };
}

export function treeSettingsOf({ criterion, minRows, treeSupport }: SearchSettings, { rows }: Tally): TreeSettings {
  return { criterion, minRows, minNodeRows: rowsForShare(treeSupport, rows) };
}
