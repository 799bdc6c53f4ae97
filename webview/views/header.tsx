import type { VNode } from 'preact';
import type { Audit, Provenance } from '../../src/model/audit';
import type { RareEvents } from '../../src/model/fault';
import { describeConditions } from '../../src/model/notation';
import { referenceName } from '../../src/present/change';
import { formatFigure } from '../../src/present/findings';
import { formatCount, formatRows, formatValue } from '../../src/present/numbers';
import { describeRarity, rareFigures } from '../../src/present/overall';
import { describePairing } from '../../src/present/provenance-blocks';
import { countUnits } from '../../src/present/units';
import { Chip, IconButton, LinkButton } from '../controls/button';
import { Dropdown } from '../controls/dropdown';
import { isOutdated, usePanel } from '../state/panel-context';
import { RunProgress } from './run-progress';

function WhatWasAudited({ result }: { result: Provenance }): VNode {
  const { state, changeView } = usePanel();
  const { rows, skippedRows, roles, scope, notices } = result;
  const judged = roles.outcome ?? roles.prediction ?? roles.score;
  const split = roles.split && 'metric' in result && roles.split.audited !== 'all' ? roles.split : undefined;
  const cohort = scope.filter(
    ({ column }) => column !== split?.column && !state.inside.some((condition) => condition.column === column),
  );
  const counts = [
    `${formatCount(roles.features.length)} ${roles.features.length === 1 ? 'feature' : 'features'}`,
    roles.excluded.length > 0 && `${formatCount(roles.excluded.length)} set aside`,
    notices.length > 0 && `${notices.length} ${notices.length === 1 ? 'note' : 'notes'}`,
  ];
  return (
    <p class="note audited">
      <code>{judged}</code>
      {roles.truth !== null && roles.outcome === undefined && (
        <>
          {' '}
          against <code>{roles.truth}</code>
        </>
      )}{' '}
      on {split ? `${formatCount(rows)} ${split.audited} rows` : formatRows(rows)}
      {roles.weight !== undefined && (
        <>
          , weighted by <code>{roles.weight}</code>
        </>
      )}
      {cohort.length > 0 && ` where ${describeConditions(cohort)}`}
      {skippedRows > 0 && ` (${formatCount(skippedRows)} skipped)`} ·{' '}
      <LinkButton onClick={() => changeView({ isSetupOpen: true })}>{counts.filter(Boolean).join(', ')}</LinkButton>
    </p>
  );
}

function RareEventFigures({ rare, audit }: { rare: RareEvents; audit: Audit }): VNode {
  const [[title, figure], ...others] = rareFigures(rare);
  return (
    <div class="overall rare-events">
      <span>{title}</span>
      <strong>{figure}</strong>
      <span class="note">
        {describeRarity(rare, audit)}
        {others.map((other) => ` · ${other.join(' ')}`)}
      </span>
    </div>
  );
}

function Overall({ audit }: { audit: Audit }): VNode {
  const { isLive, changeSettings, state } = usePanel();
  const { metric, comparison, roles } = audit;
  const isPartial = metric.defined < audit.rows && !metric.isPerQuery;
  const isRunning = state.audit.status === 'running';
  const wanted = metric.available.find(({ name }) => isRunning && name === state.settings.metric)?.name;
  return (
    <div class="overall">
      {isLive && metric.available.length > 1 ? (
        <Dropdown
          label="Metric"
          value={wanted ?? metric.name}
          choices={metric.available.map(({ name, title }) => ({ value: name, label: title }))}
          onChange={(name) => changeSettings({ metric: name })}
        />
      ) : (
        <span>{metric.title}</span>
      )}
      <strong aria-busy={isOutdated(state)}>{formatFigure(metric.overall, audit, 1)}</strong>
      <span class="note">
        {comparison
          ? `${formatValue(comparison.model, metric, 1)} against ${formatValue(comparison.baseline, metric, 1)} for ${roles.baseline ?? 'the baseline'}`
          : roles.split && roles.split.audited !== 'all'
            ? `over all ${roles.split.audited} rows`
            : 'overall'}
        {audit.change &&
          `, against ${formatValue(audit.change.was.value, metric, 1)} in ${referenceName(audit.change)}`}
        {metric.isPerQuery && `, on ${countUnits(metric, audit)}`}
        {isPartial && `, on the ${formatRows(metric.defined)} where it is defined`}
        {isPartial && roles.positive !== undefined && ` (positive: ${roles.positive})`}
      </span>
    </div>
  );
}

export function Header(): VNode {
  const { state, isLive, act, view, changeView } = usePanel();
  const audit = state.audit.status === 'failed' ? undefined : state.audit.result;
  const result = view.view === 'rules' ? (state.rules.result ?? audit) : audit;
  return (
    <header>
      <div class="title-row">
        <h1 title={state.file.name}>{state.file.name}</h1>
        {state.hasCode && (
          <IconButton icon="code" label="Show in code" onClick={() => act((host) => host.showInCode())} />
        )}
        {isLive && result && (
          <IconButton icon="export" label="Export report" onClick={() => act((host) => host.exportReport())} />
        )}
        <IconButton
          icon="settings"
          label="Columns and settings"
          onClick={() => changeView({ isSetupOpen: !view.isSetupOpen })}
        />
      </div>
      {result && <WhatWasAudited result={result} />}
      {result && describePairing(result) && <p class="note">{describePairing(result)}</p>}
      {audit?.rareEvents && <RareEventFigures rare={audit.rareEvents} audit={audit} />}
      {audit && <Overall audit={audit} />}
      {state.inside.length > 0 && (
        <div class="toolbar">
          <span class="note">Auditing inside</span>
          <Chip text={describeConditions(state.inside)} onRemove={() => act((host) => host.auditInside([]))} />
        </div>
      )}
      {state.audit.status === 'running' && <RunProgress what="audit" />}
      {state.audit.status !== 'running' && state.rules.status === 'running' && <RunProgress what="rules" />}
    </header>
  );
}
