import type { Condition } from '../../src/model/condition';
import type { ViewName } from '../../src/model/panel-api';

export interface Sort<Key extends string> {
  by: Key;
  descending: boolean;
}

export type SubgroupColumn = 'rank' | 'rows' | 'value' | 't';
export type RuleColumn = 'rank' | 'rows' | 'predicted' | 'true' | 'error';
export type RuleSet = 'suspect' | 'covering' | 'all' | 'overfit' | 'missed';
export type RuleClass = `${'real' | 'unreal'}-${'correctly' | 'incorrectly'}`;

/** Where the user is in the panel. It is plain JSON, saved so that it outlives a hidden or reloaded page. */
export interface ViewState {
  view: ViewName;
  isSetupOpen: boolean;
  /** The `serial` of the last `reveal` that was followed. */
  revealed?: number;
  /** Names the rows among which `selected` and `node` were picked. */
  cohort?: string;
  selected?: Condition[];
  /** The view that shows the details of `selected`. */
  detailIn?: ViewName;
  /** The user's variation on `selected`. */
  edited?: Condition[];
  /** The tree node that filters the subgroups. */
  node?: { hierarchy: string; conditions: Condition[] };
  /** Sections that the user has opened or closed. */
  sections: Record<string, boolean>;
  subgroupSearch: string;
  subgroupColumn?: string;
  subgroupSort: Sort<SubgroupColumn>;
  ruleSet: RuleSet;
  ruleClass?: RuleClass;
  ruleSearch: string;
  ruleSort: Sort<RuleColumn>;
}

export const initialView: ViewState = {
  view: 'findings',
  isSetupOpen: false,
  sections: {},
  subgroupSearch: '',
  subgroupSort: { by: 'rank', descending: false },
  ruleSet: 'suspect',
  ruleSearch: '',
  ruleSort: { by: 'rank', descending: false },
};

export const nothingPicked = { selected: undefined, detailIn: undefined, edited: undefined, node: undefined };

export function showDetail(view: ViewName, selected: Condition[]): Partial<ViewState> {
  return { view, selected, detailIn: view, edited: undefined };
}
