import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { failingPins, openGroups } from '../../src/model/project';
import { groupFailureSentence, pinFailureSentence } from '../../src/present/verdicts';
import { LinkButton } from '../controls/button';
import { usePanel } from '../state/panel-context';

const mostAlerts = 3;

/** Above every view: what fails the gate and is no finding. */
export function GateAlerts({ audit }: { audit: Audit }): VNode {
  const { state, isLive, act, voice } = usePanel();
  const groups = openGroups(audit);
  const alerts = [
    ...failingPins(audit).map((result) => <span>{pinFailureSentence(result, voice)}</span>),
    ...groups.map((group) => (
      <>
        <span>{groupFailureSentence(group, audit)}</span>
        {isLive && <LinkButton onClick={() => act((host) => host.dismiss(group))}>Dismiss</LinkButton>}
      </>
    )),
    ...(state.hidden ?? []).map(({ failure, dismissal }) => (
      <>
        <span>{failure.message}</span>
        <LinkButton onClick={() => act((host) => host.dismissHidden(dismissal))}>Dismiss</LinkButton>
      </>
    )),
  ];
  const shown =
    alerts.length > mostAlerts
      ? [
          ...alerts.slice(0, mostAlerts - 1),
          <span>{alerts.length - mostAlerts + 1} more pins or subgroups fail the gate.</span>,
        ]
      : alerts;
  return (
    <>
      {shown.map((alert) => (
        <div class="banner problem gate" role="status">
          {alert}
        </div>
      ))}
    </>
  );
}
