import type { HierarchyPointNode } from 'd3-hierarchy';
import { scaleSqrt } from 'd3-scale';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Audit } from '../../src/model/audit';
import type { Hierarchy, HierarchyNode } from '../../src/model/hierarchy';
import { describeConditions } from '../../src/model/notation';
import { formatFigure } from '../../src/present/findings';
import { formatCount, formatRows } from '../../src/present/numbers';
import { moveAmongItems } from '../controls/arrow-keys';
import { largestSize } from '../state/figures';
import type { Coverage } from '../state/terms';
import { toneOf } from './tone';
import { childrenAtOnce, layOutTree, rowHeight, type Branch } from './tree-layout';
import { useWidth } from './use-width';

type Placed = HierarchyPointNode<Branch>;

/** In pixels. `link` is the part of a level that its curves take, and `figures` what a leaf needs besides its label. */
const span = { root: 96, leastLevel: 104, mostLevel: 170, link: 18, figures: 180, character: 6.5 };
const mostLabelCharacters = 24;
const radiusOf = scaleSqrt([0, 1], [2, 10]);

export function Dot({ share, tone }: { share: number; tone: string }): VNode {
  return (
    <svg class="dot" viewBox="-11 -11 22 22" aria-hidden="true">
      <circle class={tone} r={radiusOf(share)} />
    </svg>
  );
}

interface Props {
  hierarchy: Hierarchy;
  audit: Audit;
  /** The divergence that gets the strongest colour. */
  reach: number;
  lit: ReadonlyMap<HierarchyNode, Coverage>;
  picked?: HierarchyNode;
  onPick(node: HierarchyNode): void;
}

export function Tree({ hierarchy, audit, reach, lit, picked, onPick }: Props): VNode {
  const [element, available] = useWidth();
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const [extra, setExtra] = useState(new Map<string, number>());
  const [focused, setFocused] = useState('');
  const labelWidth = span.character * Math.min(mostLabelCharacters, longestLabel(hierarchy.root));
  const leastLevel = Math.max(span.leastLevel, labelWidth + 44);
  const room = available - span.root - span.figures - labelWidth;
  const depth = 1 + Math.max(0, Math.floor(room / leastLevel));
  // Opening the way to many lit nodes would push the figures out of view, so their closed ancestors are marked instead.
  const holdsLit = (node: HierarchyNode): boolean => node.children.some((child) => lit.has(child) || holdsLit(child));
  const root = layOutTree(hierarchy, {
    depth,
    toggled,
    extra,
    opensToShown: lit.size <= 1,
    mustShow: (node) => lit.has(node) || node === picked,
  });

  const level = Math.max(leastLevel, Math.min(span.mostLevel, room / Math.max(1, root.height - 1)));
  const leftOf = (nodeDepth: number): number => (nodeDepth === 0 ? 0 : span.root + (nodeDepth - 1) * level);
  const width = Math.max(available, root.height > 1 ? leftOf(root.height) + span.figures + labelWidth : 0);
  const leaves = root.leaves();
  const topOf = (placed: Placed): number => placed.x - leaves[0].x + 4;
  const height = leaves.length * rowHeight + 8;
  const inOrder: Placed[] = [];
  root.eachBefore((placed) => inOrder.push(placed));
  const tabStop = inOrder.some(({ data }) => data.path === focused) ? focused : '';

  const curves = root.links().map(({ source, target }) => {
    const [end, from, to] = [leftOf(target.depth), topOf(source) + rowHeight / 2, topOf(target) + rowHeight / 2];
    const bend = end - span.link / 2;
    return `M${end - span.link} ${from}C${bend} ${from} ${bend} ${to} ${end} ${to}h6`;
  });

  const setOpen = (path: string, isOpen: boolean): void => setToggled(new Map(toggled).set(path, isOpen));
  const activate = ({ data, parent }: Placed): void => {
    if (!parent) return setOpen(data.path, data.children.length === 0);
    if (data.node) return onPick(data.node);
    setExtra(new Map(extra).set(parent.data.path, (extra.get(parent.data.path) ?? 0) + 3 * childrenAtOnce));
  };
  const handleKey = (event: KeyboardEvent, placed: Placed): void => {
    const focus = (target?: Placed | null): void =>
      element.current?.querySelector<HTMLElement>(`[data-item="${target?.data.path}"]`)?.focus();
    const { data, children, parent } = placed;
    if (event.key === 'Enter' || event.key === ' ') activate(placed);
    else if (event.key === 'ArrowRight' && children) focus(children[0]);
    else if (event.key === 'ArrowRight') setOpen(data.path, true);
    else if (event.key === 'ArrowLeft' && children) setOpen(data.path, false);
    else if (event.key === 'ArrowLeft') focus(parent);
    else return;
    event.preventDefault();
  };

  const draw = (placed: Placed): VNode => {
    const { path, node, hidden, omitted } = placed.data;
    const isOpen = placed.children !== undefined;
    const left = leftOf(placed.depth);
    const right = isOpen ? leftOf(placed.depth + 1) - span.link : width;
    const coverage = node && (lit.get(node) ?? (!isOpen && holdsLit(node) ? 'part' : undefined));
    const summary = node && summaryOf(node, audit, coverage);
    const toggle = (event: MouseEvent): void => {
      event.stopPropagation();
      setOpen(path, !isOpen);
    };
    return (
      <div
        key={path}
        role="treeitem"
        class={`tree-node ${isOpen ? 'fork' : 'leaf'} ${coverage ? `lit ${coverage}` : ''}`}
        style={{ left: `${left}px`, top: `${topOf(placed)}px`, width: `${right - left}px` }}
        data-item={path}
        tabIndex={path === tabStop ? 0 : -1}
        title={summary}

        aria-level={placed.depth + 1}
        aria-expanded={node?.children.length ? isOpen : undefined}
        aria-selected={node !== undefined && node === picked}
        onFocus={() => setFocused(path)}
        onClick={() => activate(placed)}
        onKeyDown={(event) => handleKey(event, placed)}
      >
        {node ? (
          <>
            <Dot share={node.rows / audit.rows} tone={toneOf(node.divergence, reach, audit)} />
            <span class="tree-label">{placed.parent ? node.label : 'all'}</span>
            {node.children.length > 0 && (
              <span class="tree-toggle" aria-hidden="true" title={isOpen ? 'Collapse' : 'Expand'} onClick={toggle}>
                {isOpen ? '−' : '+'}
              </span>
            )}
            {!isOpen && <span class="tree-rows">{formatRows(node.rows)}</span>}
            <span class="tree-value">{formatFigure(node.value, audit)}</span>
          </>
        ) : (
          <span class={`tree-label tree-more ${hidden ? 'link' : 'note'}`}>
            {hidden ? `Show more of ${formatCount(hidden)} values` : `${formatCount(omitted ?? 0)} rarer values`}
          </span>
        )}
      </div>
    );
  };

  return (
    <div ref={element} class="scrolls">
      <div class="canvas" style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path class="edge" d={curves.join('')} />
        </svg>
        <div role="tree" aria-label={hierarchy.name} onKeyDown={moveAmongItems}>
          {inOrder.map(draw)}
        </div>
      </div>
    </div>
  );
}

function longestLabel({ label, children }: HierarchyNode): number {
  return largestSize([label.length, ...children.map(longestLabel)]);
}

function summaryOf(node: HierarchyNode, audit: Audit, coverage?: Coverage): string {
  const figures = `${formatFigure(node.value, audit)} on ${formatRows(node.rows)}`;
  const mark = coverage ? `, ${coverage === 'part' ? 'partly ' : ''}in the selected subgroup` : '';
  return `${describeConditions(node.conditions)}: ${figures}${mark}`;
}
