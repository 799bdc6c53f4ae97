import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { isComparison, openFindings, sampleOf, type Audit } from '../../src/model/audit';
import type { ViewName } from '../../src/model/panel-api';
import { sampleNote } from '../../src/present/sample';
import { Tabs } from '../controls/tabs';
import { usePanel } from '../state/panel-context';
import { CompareView } from './compare';
import { FindingsView } from './findings';
import { HierarchiesView } from './hierarchies';
import { ListAndDetail } from './list-and-detail';
import { NamedGroupsView } from './named-groups';
import { RulesView } from './rules/rules';
import { RunState } from './run-state';
import { SubgroupsView } from './subgroups';

const auditViews: Record<Exclude<ViewName, 'rules'>, (props: { audit: Audit }) => VNode> = {
  findings: FindingsView,
  subgroups: SubgroupsView,
  hierarchies: HierarchiesView,
  compare: CompareView,
  groups: NamedGroupsView,
};

export function ViewTabs(): VNode {
  const { state, isLive, view, changeView, act } = usePanel();
  const audit = state.audit.status === 'failed' ? undefined : state.audit.result;
  const tabs: { name: ViewName; title: string; count?: string; isInReport: unknown }[] = [
    {
      name: 'findings',
      title: 'Findings',
      count: audit?.summary ? String(openFindings(audit).filter(({ kind }) => kind !== 'hard').length) : undefined,
      isInReport: audit,
    },
    { name: 'subgroups', title: 'Subgroups', isInReport: audit },
    { name: 'hierarchies', title: 'Hierarchies', isInReport: audit },
    { name: 'rules', title: 'Rules', isInReport: state.rules.result },
    { name: 'compare', title: 'Compare', isInReport: audit && isComparison(audit) },
    { name: 'groups', title: 'Named groups', isInReport: audit?.groups.length },
  ];

  const what = view.view === 'rules' ? 'rules' : 'audit';
  const isIdle = state[what].status === 'idle';
  useEffect(() => {
    if (isIdle) act((host) => host.run(what));
  }, [what, isIdle]);

  const isOfSample = view.view === 'subgroups' || view.view === 'hierarchies';
  const View = view.view === 'rules' ? undefined : auditViews[view.view];
  return (
    <Tabs
      tabs={tabs.filter((tab) => isLive || tab.isInReport)}
      active={view.view}
      onChange={(name) => changeView({ view: name })}
    >
      {View ? (
        <RunState what="audit" run={state.audit}>
          {(result) => (
            <ListAndDetail audit={result}>
              {isOfSample && result.sample && <p class="inset remark">{sampleNote(result)}</p>}
              <View audit={isOfSample ? sampleOf(result) : result} />
            </ListAndDetail>
          )}
        </RunState>
      ) : (
        <RunState what="rules" run={state.rules}>
          {(result) => <RulesView rules={result} />}
        </RunState>
      )}
    </Tabs>
  );
}
