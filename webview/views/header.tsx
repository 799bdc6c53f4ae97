import type { VNode } from 'preact';
import type { Audit, Provenance } from '../../src/model/audit';
import type { RareEvents } from '../../src/model/fault';
import type { Metric } from '../../src/model/metric';
import { describeConditions } from '../../src/model/notation';
import { referenceName } from '../../src/present/change';
import { isCohort, overallIn } from '../../src/present/extent';
import { formatFigure } from '../../src/present/findings';
import { formatCount, formatRows, formatValue } from '../../src/present/numbers';
import { describeRarity, rareFigures } from '../../src/present/overall';
import { describePairing } from '../../src/present/provenance-blocks';
import { describeSample, valueInSample } from '../../src/present/sample';
import { countUnits } from '../../src/present/units';
import { IconButton, LinkButton } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { insideOf, isOutdated, usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { RunProgress } from './run-progress';
import { ScopeTrail } from './scope-trail';

function WhatWasAudited({ result }: { result: Provenance }): VNode {
  const { state, changeView } = usePanel();
  const { rows, skippedRows, roles, scope, part, notices } = result;
  const judged = roles.outcome ?? roles.prediction ?? roles.score;
  const cohort = scope.filter(
    (condition) =>
      !(part && condition.column === roles.split?.column) &&
      !insideOf(state).some((held) => isSameSubgroup([held], [condition])),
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
      on {part ? `${formatCount(rows)} ${part} rows` : formatRows(rows)}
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
  const [[title, figure], ...others] = rareFigures(rare, audit);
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

function MetricChoice({ metric, chosen }: { metric: Metric; chosen: string }): VNode {
  const { isLive, changeSettings } = usePanel();
  if (!isLive || metric.available.length < 2) return <span>{metric.title}</span>;
  const choices = metric.available.map(({ name, title }) => ({ value: name, label: title }));
  return (
    <Dropdown
      label="Metric"
      value={chosen}
      choices={choices.some(({ value }) => value === chosen) ? choices : [...namedChoices([chosen]), ...choices]}
      onChange={(name) => changeSettings({ metric: name })}
    />
  );
}

/** `audit` is missing while there is no result, and the metric can still be changed then. */
function Overall({ metric, audit }: { metric: Metric; audit?: Audit }): VNode {
  const { state } = usePanel();
  const wanted = state.settings.metric ?? metric.name;
  const isWaiting = state.audit.status === 'running' && metric.available.some(({ name }) => name === wanted);
  const chosen = !audit || isWaiting ? wanted : metric.name;
  return (
    <div class="overall">
      <MetricChoice metric={metric} chosen={chosen} />
      {audit && chosen === metric.name && <OverallFigure audit={audit} />}
      {audit && chosen !== metric.name && <span class="note">Not ready. Still shown below: {metric.title}</span>}
    </div>
  );
}

function OverallFigure({ audit }: { audit: Audit }): VNode {
  const { state } = usePanel();
  const { metric, comparison, roles, part } = audit;
  const isPartial = metric.defined < audit.rows && !metric.isPerQuery;
  // Until the audit of a subgroup is ready, the figure is still that of the rows around it.
  const isInside =
    state.scopes.length > 0 &&
    insideOf(state).every((held) => audit.scope.some((condition) => isSameSubgroup([held], [condition])));
  const extent = isInside
    ? 'inside this subgroup'
    : part && !isCohort(audit)
      ? `over all ${part} rows`
      : overallIn(audit);
  return (
    <>
      <strong aria-busy={isOutdated(state)}>{formatFigure(metric.overall, audit, 1)}</strong>
      <span class="note">
        {comparison
          ? `${formatValue(comparison.model, metric, 1)} against ${formatValue(comparison.baseline, metric, 1)} for ${roles.baseline ?? 'the baseline'}`
          : extent}
        {audit.change &&
          `, against ${formatValue(audit.change.was.value, metric, 1)} in ${referenceName(audit.change)}`}
        {valueInSample(metric)}
        {metric.isPerQuery && `, on ${countUnits(metric, audit)}`}
        {isPartial && `, on the ${formatRows(metric.defined)} where it is defined`}
        {isPartial && roles.positive !== undefined && ` (positive: ${roles.positive})`}
      </span>
    </>
  );
}

export function Header(): VNode {
  const { state, isLive, act, view, changeView } = usePanel();
  // Rules rest on other rows than the audit, and on no metric of the user's choice.
  const isOfRules = view.view === 'rules';
  const audit = isOfRules ? undefined : state.audit.result;
  const result = isOfRules ? state.rules.result : audit;
  const metric = isOfRules ? undefined : (audit ?? state.lastWorking)?.metric;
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
      <ScopeTrail />
      {result && <WhatWasAudited result={result} />}
      {result && describePairing(result) && <p class="note">{describePairing(result)}</p>}
      {result?.sample && <p class="note sampled">{describeSample(result)}</p>}
      {audit?.rareEvents && <RareEventFigures rare={audit.rareEvents} audit={audit} />}
      {metric && <Overall metric={metric} audit={audit} />}
      {state.audit.status === 'running' && <RunProgress what="audit" />}
      {state.audit.status !== 'running' && state.rules.status === 'running' && <RunProgress what="rules" />}
    </header>
  );
}
