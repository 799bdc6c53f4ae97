import type { VNode } from 'preact';
import type { Condition } from '../../../src/model/condition';
import type { CodeDialect } from '../../../src/model/panel-api';
import { Button } from '../../controls/button';
import { usePanel } from '../../state/panel-context';
import { conditionsKey, isSameSubgroup } from '../../state/terms';
import { CopyCode } from '../copy-code';

interface Props {
  conditions: Condition[];
  /** Its index among the audit's findings, where it is one. */
  finding?: number;
  code?: Record<CodeDialect, string>;
}

export function Actions({ conditions, finding = -1, code }: Props): VNode {
  const { state, isLive, act, changeView } = usePanel();
  const pin = state.settings.pins?.find((each) => isSameSubgroup(each.conditions, conditions));
  const isDismissed = state.dismissed.includes(finding);
  const auditInside = (): void => {
    act((host) => host.auditInside(conditions));
    changeView({ view: 'findings', selected: undefined, detailIn: undefined, edited: undefined });
  };
  return (
    <CopyCode key={conditionsKey(conditions)} conditions={conditions} from="audit" embedded={code}>
      {isLive && conditions.length > 0 && (
        <span class="toolbar">
          <Button
            title="Watch this subgroup in later audits"
            onClick={() => act((host) => host.setPinned(pin?.conditions ?? conditions, !pin))}
          >
            {pin ? 'Unpin' : 'Pin'}
          </Button>
          <Button title="Audit only these rows" onClick={auditInside}>
            Audit inside
          </Button>
          {finding >= 0 && (
            <Button
              title="A dismissed finding raises no warning and fails no check"
              onClick={() => act((host) => host.setDismissed(finding, !isDismissed))}
            >
              {isDismissed ? 'Restore' : 'Dismiss'}
            </Button>
          )}
        </span>
      )}
    </CopyCode>
  );
}
