import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { allFindings, type Audit } from '../../src/model/audit';
import type { Condition } from '../../src/model/condition';
import { useWidth } from '../charts/use-width';
import { IconButton } from '../controls/button';
import { isOutdated, usePanel } from '../state/panel-context';
import { conditionsKey, isSameSubgroup } from '../state/terms';
import { auditKey } from '../state/use-remote';
import { showDetail } from '../state/view-state';
import { Detail } from './detail/detail';
import { MissingDetail } from './detail/missing-detail';
import { useCanOpen } from './subgroup-link';

const leastWidthForBoth = 1040;

/** The list and the details stand side by side where there is room. Otherwise the details cover the list. */
export function ListAndDetail({ audit, children }: { audit: Audit; children: ComponentChildren }): VNode {
  const { state, view, changeView } = usePanel();
  const canOpen = useCanOpen();
  const [element, width] = useWidth();
  const isWide = width >= leastWidthForBoth;
  const isRanked = view.view === 'subgroups';
  const findings = view.view === 'compare' ? allFindings(audit) : audit.findings;
  const siblings = (isRanked ? audit.subgroups : findings).map(({ conditions }) => conditions);
  const opened = view.detailIn === view.view ? view.selected : undefined;
  const fillsTheRoom =
    isWide && view.view === 'findings' && findings.some(({ kind }) => kind !== 'hard') && canOpen(siblings[0]);
  const shown = opened ?? (fillsTheRoom ? siblings[0] : undefined);

  const detailPane = useRef<HTMLElement>(null);
  const opener = useRef<Element | null>(null);
  const isCovered = shown !== undefined && !isWide;
  useLayoutEffect(() => {
    // Without the check, a page that is drawn again in the background would take the focus from the editor.
    if (!document.hasFocus()) return;
    if (isCovered) {
      opener.current = document.activeElement;
      detailPane.current?.focus();
    } else if (opener.current instanceof HTMLElement) opener.current.focus();
  }, [isCovered]);
  useLayoutEffect(() => detailPane.current?.scrollTo(0, 0), [shown && conditionsKey(shown)]);

  const close = (): void => changeView({ detailIn: undefined, edited: undefined });
  const position = siblings.findIndex((conditions) => isSameSubgroup(conditions, shown));
  const step = (icon: 'up' | 'down', label: string, to?: Condition[]): VNode => (
    <IconButton
      icon={icon}
      label={label}
      isDisabled={!to || !canOpen(to)}
      onClick={() => to && changeView(showDetail(view.view, to))}
    />
  );
  return (
    <div
      ref={element}
      aria-busy={isOutdated(state)}
      class={`panes ${shown ? (isWide ? 'side-by-side' : 'covered') : ''}`}
    >
      <div class="pane list stack">{children}</div>
      {shown && (
        <section
          ref={detailPane}
          class="pane detail"
          aria-label="Details"
          tabIndex={-1}
          onKeyDown={(event) => event.key === 'Escape' && close()}
        >
          <div class="detail-bar">
            {!isWide && <IconButton icon="back" label="Back" showsLabel onClick={close} />}
            <span class="note">
              {position >= 0 && `${isRanked ? 'Subgroup' : 'Finding'} ${position + 1} of ${siblings.length}`}
            </span>
            {position >= 0 && step('up', 'Previous', siblings[position - 1])}
            {position >= 0 && step('down', 'Next', siblings[position + 1])}
            {isWide && !fillsTheRoom && <IconButton icon="close" label="Close" onClick={close} />}
          </div>
          {!isRanked && findings[position]?.isMissing ? (
            <MissingDetail audit={audit} finding={position} />
          ) : (
            <Detail
              key={auditKey(audit) + conditionsKey(shown)}
              audit={audit}
              original={shown}
              edited={opened && view.edited}
            />
          )}
        </section>
      )}
    </div>
  );
}
