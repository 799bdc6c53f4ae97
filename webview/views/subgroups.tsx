import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { featureOf } from '../../src/model/condition';
import { describeConditions } from '../../src/model/notation';
import { auditOptions } from '../../src/model/options/table';
import type { Subgroup } from '../../src/model/subgroup';
import { formatCount, formatRows } from '../../src/present/numbers';
import { summarySentence } from '../../src/present/summary';
import { Chip, LinkButton } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { FormRow, NumberField, SearchField } from '../controls/fields';
import { Section } from '../controls/section';
import { matchesSearch } from '../state/figures';
import { usePanel } from '../state/panel-context';
import { findNode, subgroupsUnder } from '../state/terms';
import { Contributions } from './contributions';
import { Placeholder } from './placeholder';
import { SubgroupPlot } from './subgroup-plot';
import { SubgroupTable } from './subgroup-table';

function ListSettings({ audit }: { audit: Audit }): VNode {
  const { state, changeSettings } = usePanel();
  const { top = auditOptions.top.byDefault, redundancy } = state.settings;
  const lengths = [...new Set([auditOptions.top.byDefault, 100, 500, top])];
  return (
    <Section
      id="ranking"
      title="Length and redundancy"
      aside={redundancy === undefined ? undefined : `pruned at ${redundancy}`}
      startsClosed
    >
      <FormRow label="Subgroups to rank">
        <Dropdown
          label="Subgroups to rank"
          value={top}
          choices={lengths.map((length) => ({ value: length, label: String(length) }))}
          onChange={(length) => changeSettings({ top: length })}
        />
      </FormRow>
      <FormRow
        label={auditOptions.redundancy.label}
        hint={`Drops a subgroup where leaving out one condition moves its value by at most this${audit.metric.unit === 'share' ? '; 0.02 is 2 points' : ''}.`}
      >
        <NumberField
          label={auditOptions.redundancy.label}
          value={redundancy}
          placeholder="off"
          expects="0 or more"
          accepts={(value) => value >= 0}
          onChange={(value) => changeSettings({ redundancy: value })}
        />
      </FormRow>
    </Section>
  );
}

export function SubgroupsView({ audit }: { audit: Audit }): VNode {
  const { view, changeView, isLive } = usePanel();
  const { subgroups, hierarchies, minRows } = audit;
  const columns = [...new Set(subgroups.flatMap(({ conditions }) => conditions.map(featureOf)))].sort();
  const column = columns.find((name) => name === view.subgroupColumn);
  const root = hierarchies.find(({ name }) => name === view.node?.hierarchy)?.root;
  const node = root && view.node && findNode(root, view.node.conditions);
  const matches = ({ conditions }: Subgroup): boolean =>
    (column === undefined || conditions.some((condition) => featureOf(condition) === column)) &&
    (view.subgroupSearch === '' || matchesSearch(describeConditions(conditions), view.subgroupSearch));
  const shown = (node ? subgroupsUnder(node, subgroups) : subgroups).filter(matches);
  const clear = (): void => changeView({ node: undefined, subgroupColumn: undefined, subgroupSearch: '' });

  return (
    <>
      {subgroups.length === 0 ? (
        <Placeholder
          title="No subgroup to rank"
          text={
            audit.summary
              ? summarySentence(audit.summary, audit)
              : `No subgroup of at least ${formatRows(minRows)} differs from the rest.`
          }
        />
      ) : (
        <>
          <p class="note">
            <span class="tag attention">Not corrected for the search</span> The most extreme subgroups of at least{' '}
            {formatRows(minRows)}. Even pure noise fills such a list: rely on the findings.
            {audit.budgetReached && ` The search was complete up to ${audit.exactUpTo} conditions, and greedy beyond.`}
          </p>
          <Section id="plot" title="Size against value">
            <SubgroupPlot audit={audit} subgroups={shown} />
          </Section>
          <div class="toolbar">
            <SearchField
              label="Search subgroups"
              value={view.subgroupSearch}
              onChange={(subgroupSearch) => changeView({ subgroupSearch })}
            />
            <Dropdown<string | undefined>
              label="Filter by column"
              value={column}
              choices={[{ value: undefined, label: 'Any column' }, ...namedChoices(columns)]}
              onChange={(subgroupColumn) => changeView({ subgroupColumn })}
            />
            {node && (
              <Chip text={describeConditions(node.conditions)} onRemove={() => changeView({ node: undefined })} />
            )}
          </div>
          {shown.length > 0 && <SubgroupTable audit={audit} subgroups={shown} />}
          {shown.length < subgroups.length && (
            <p class="note" role="status">
              {formatCount(shown.length)} of {formatCount(subgroups.length)} subgroups match.{' '}
              <LinkButton onClick={clear}>Show all</LinkButton>
            </p>
          )}
        </>
      )}
      {isLive && <ListSettings audit={audit} />}
      {(isLive || audit.contributions) && (
        <Section id="contributions" title="Global contributions" startsClosed>
          <Contributions audit={audit} />
        </Section>
      )}
    </>
  );
}
