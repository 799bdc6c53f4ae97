import type { ComponentChildren, VNode } from 'preact';
import { viewOf, type Audit } from '../../../src/model/audit';
import { withInside, type Condition } from '../../../src/model/condition';
import type { CodeDialect } from '../../../src/model/panel-api';
import { Button } from '../../controls/button';
import { insideOf, usePanel } from '../../state/panel-context';
import { conditionsKey, isSameSubgroup } from '../../state/terms';
import { CopyCode } from '../copy-code';
import { dismissalCovering } from '../dismissals';

interface Props {
  audit: Audit;
  conditions: Condition[];
  /** Its index among the audit's findings, where it is one. */
  finding?: number;
  /** How many rows it has, once that is known. */
  rows?: number;
  code?: Record<CodeDialect, string>;
  /** Further buttons, which come first. */
  children?: ComponentChildren;
}

export function Actions({ audit, conditions, finding = -1, rows, code, children }: Props): VNode {
  const { state, isLive, act, changeView } = usePanel();
  const isMissing = audit.findings[finding]?.isMissing;
  const pin = audit.pins?.find(
    (result) =>
      result.verdict !== 'unjudged' &&
      result.metric.name === audit.metric.name &&
      isSameSubgroup(result.pin.conditions, withInside(insideOf(state), conditions)),
  )?.pin;
  const dismissal = dismissalCovering(audit, finding)?.dismissal;
  const auditInside = (): void => {
    act((host) => host.auditInside(conditions));
    changeView({ view: 'findings', selected: undefined, detailIn: undefined, edited: undefined });
  };
  return (
    <CopyCode
      key={conditionsKey(conditions)}
      conditions={conditions}
      from={viewOf(audit.findings[finding] ?? {}) ?? 'audit'}
      embedded={code}
    >
      <span class="toolbar">
        {children}
        {isLive && conditions.length > 0 && (
          <>
            {(pin !== undefined || rows !== 0) && (
              <Button
                title="Watch this subgroup in later audits"
                onClick={() => act((host) => (pin ? host.unpin(pin) : host.pin(conditions)))}
              >
                {pin ? 'Unpin' : 'Pin'}
              </Button>
            )}
            {!isMissing && rows !== 0 && (
              <Button title="Audit only these rows" onClick={auditInside}>
                Audit inside
              </Button>
            )}
            {finding >= 0 && (
              <Button
                title="A dismissed finding raises no warning and fails no check"
                onClick={() =>
                  act((host) => (dismissal ? host.restore(dismissal) : host.dismiss(audit.findings[finding])))
                }
              >
                {dismissal ? 'Restore' : 'Dismiss'}
              </Button>
            )}
          </>
        )}
      </span>
    </CopyCode>
  );
}
