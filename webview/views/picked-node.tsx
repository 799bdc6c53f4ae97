import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Audit } from '../../src/model/audit';
import type { Condition } from '../../src/model/condition';
import type { HierarchyNode } from '../../src/model/hierarchy';
import { kindTitles } from '../../src/present/faults';
import { figureTitle, formatFigure } from '../../src/present/findings';
import { counted, formatCount } from '../../src/present/numbers';
import { LinkButton } from '../controls/button';
import { formatSize } from '../state/figures';
import { usePanel } from '../state/panel-context';
import { conditionsKey, litNodes, subgroupsUnder } from '../state/terms';
import { auditKey, useRemote } from '../state/use-remote';
import { showDetail } from '../state/view-state';
import { ContrastFigures } from './contrast-figures';
import { SubgroupLink, useCanOpen, Wording } from './subgroup-link';

const holds = (outer: HierarchyNode, inner: HierarchyNode): boolean =>
  outer === inner || outer.children.some((child) => holds(child, inner));

/** A finding's bounds are seldom a tree's, so it uses each node that it takes in or cuts through. */
const uses = (conditions: Condition[], root: HierarchyNode, node: HierarchyNode): boolean =>
  [...litNodes(root, conditions).keys()].some((lit) => holds(lit, node) || holds(node, lit));

export function PickedNode({ root, node, audit }: { root: HierarchyNode; node: HierarchyNode; audit: Audit }): VNode {
  const { connection, view, changeView } = usePanel();
  const { conditions } = node;
  const remote = useRemote(auditKey(audit) + conditionsKey(conditions), () => connection.host?.explain(conditions));
  const contrast = remote.isLoading ? undefined : remote.value?.subgroup;
  const findings = [...audit.findings.entries()].filter(([, finding]) => uses(finding.conditions, root, node));
  const { length: ranked } = subgroupsUnder(node, audit.subgroups);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: 'nearest' }), [remote.value]);
  return (
    <div ref={element} class="inset stack tight picked-node" aria-busy={remote.isLoading}>
      <div class="toolbar spread">
        <b>
          <Wording conditions={conditions} />
        </b>
        {useCanOpen()(conditions) && (
          <LinkButton onClick={() => changeView(showDetail(view.view, conditions))}>Open its details</LinkButton>
        )}
      </div>
      {contrast ? (
        <ContrastFigures contrast={contrast} audit={audit} />
      ) : (
        <p class="note">
          {figureTitle(audit)} is {formatFigure(node.value, audit)} on {formatSize(node.rows, audit.rows)}
        </p>
      )}
      {audit.summary && (
        <p role="status">
          {findings.length === 0 ? 'No finding uses it.' : `Used by ${counted(findings.length, 'finding')}:`}
        </p>
      )}
      {findings.map(([index, finding]) => (
        <p class="node-finding">
          <span class="rank">{index + 1}</span>
          <span>
            <SubgroupLink conditions={finding.conditions} />{' '}
            {audit.summary?.hasExpectation && <span class="tag">{kindTitles[finding.kind]}</span>}
          </span>
        </p>
      ))}
      {ranked > 0 && (
        <p class="note">
          {formatCount(ranked)} of the {counted(audit.subgroups.length, 'ranked subgroup')}{' '}
          {ranked === 1 ? 'uses' : 'use'} it or a node below it.{' '}
          <LinkButton onClick={() => changeView({ view: 'subgroups', detailIn: undefined })}>
            Show in Subgroups
          </LinkButton>
        </p>
      )}
    </div>
  );
}
