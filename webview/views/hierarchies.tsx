import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Audit } from '../../src/model/audit';
import type { Condition } from '../../src/model/condition';
import type { Hierarchy, HierarchyNode } from '../../src/model/hierarchy';
import { describeConditions } from '../../src/model/notation';
import { hierarchyOrigins } from '../../src/present/audit-blocks';
import { formatShare } from '../../src/present/numbers';
import { ToneLegend } from '../charts/tone';
import { Dot, Tree } from '../charts/tree';
import { Dropdown, type Choice } from '../controls/dropdown';
import { SearchField } from '../controls/fields';
import { usePage } from '../controls/pager';
import { Section } from '../controls/section';
import { largestSize, matchesSearch } from '../state/figures';
import { usePanel } from '../state/panel-context';
import { findNode, isSameSubgroup, litNodes } from '../state/terms';
import { PickedNode } from './picked-node';
import { Placeholder } from './placeholder';

const treesPerPage = 12;

/** A tiny node's extreme value would wash out the colours of all the others. */
function reachOf(node: HierarchyNode, minRows: number): number {
  const own = node.defined >= minRows ? node.divergence : 0;
  return largestSize([own, ...node.children.map((child) => reachOf(child, minRows))]);
}

function HighlightChoice({ audit }: { audit: Audit }): VNode {
  const { view, changeView } = usePanel();
  const listed = (noun: string, groups: { conditions: Condition[] }[]): Choice<Condition[]>[] =>
    groups.map(({ conditions }, index) => ({
      value: conditions,
      label: `${noun} ${index + 1}: ${describeConditions(conditions)}`,
    }));
  const choices = [...listed('Finding', audit.findings), ...listed('Subgroup', audit.subgroups.slice(0, 20))];
  const known = choices.find(({ value }) => isSameSubgroup(value, view.selected));
  if (view.selected && !known) choices.unshift({ value: view.selected, label: describeConditions(view.selected) });
  return (
    <Dropdown<Condition[] | undefined>
      label="Subgroup to light up"
      value={known?.value ?? view.selected}
      choices={[{ value: undefined, label: 'Light up a subgroup…' }, ...choices]}
      onChange={(selected) => changeView({ selected, detailIn: undefined, edited: undefined })}
    />
  );
}

export function HierarchiesView({ audit }: { audit: Audit }): VNode {
  const { view, changeView } = usePanel();
  const [search, setSearch] = useState('');
  const hierarchies = audit.hierarchies.filter(({ root }) => root.children.length > 0);
  const matching = hierarchies.filter(({ name }) => matchesSearch(name, search));
  const trees = matching.map((hierarchy) => ({ hierarchy, lit: litNodes(hierarchy.root, view.selected ?? []) }));
  const litFirst = trees.toSorted((left, right) => Number(right.lit.size > 0) - Number(left.lit.size > 0));
  const litNames = litFirst.filter(({ lit }) => lit.size > 0).map(({ hierarchy }) => hierarchy.name);
  // While details are open here, the trees stay where the user clicked them.
  const { shown, pager } = usePage(
    view.detailIn === 'hierarchies' ? trees : litFirst,
    treesPerPage,
    'columns',
    search + litNames.join(),
  );
  const reach = largestSize(hierarchies.map(({ root }) => reachOf(root, audit.minRows)));
  if (hierarchies.length === 0) {
    return (
      <Placeholder
        title="No hierarchies"
        text="No feature splits the rows into groups that are large enough to judge."
      />
    );
  }

  const pick = ({ name }: Hierarchy, node?: HierarchyNode): void =>
    changeView({ node: node && { hierarchy: name, conditions: node.conditions } });
  return (
    <>
      <div class="toolbar halves">
        <SearchField label="Search columns" value={search} onChange={setSearch} />
        <HighlightChoice audit={audit} />
      </div>
      <div class="legend">
        <ToneLegend audit={audit} />
        <span class="legend-item">
          <Dot share={0.05} tone="neutral" />
          5%
          <Dot share={0.5} tone="neutral" />
          50% of rows
        </span>
        <span>
          {litNames.length > 0
            ? 'Outlined nodes are in the subgroup; dashed ones partly.'
            : 'The columns that matter most come first.'}
        </span>
      </div>
      {shown.length === 0 && <p class="note">No column matches.</p>}
      {shown.map(({ hierarchy, lit }) => {
        const { name, origin, importance, root } = hierarchy;
        const picked = view.node?.hierarchy === name ? findNode(root, view.node.conditions) : undefined;
        const weight = importance < 0.0001 ? 'under 0.01%' : formatShare(importance);
        return (
          <Section
            key={name}
            id={`tree ${name}`}
            title={name}
            aside={`${hierarchyOrigins[origin]} · explains ${weight}`}
          >
            <Tree
              hierarchy={hierarchy}
              audit={audit}
              reach={reach}
              lit={lit}
              picked={picked}
              onPick={(node) => pick(hierarchy, node === picked ? undefined : node)}
            />
            {picked && <PickedNode root={root} node={picked} audit={audit} />}
          </Section>
        );
      })}
      {pager}
    </>
  );
}
