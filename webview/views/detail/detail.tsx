import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { allFindings, sampleOf, type Audit } from '../../../src/model/audit';
import { termsOf, type Condition } from '../../../src/model/condition';
import type { Explanation } from '../../../src/model/explanation';
import { onsetSentence } from '../../../src/present/change';
import { describeShape, subjectName } from '../../../src/present/faults';
import { figureTitle, outlierNote } from '../../../src/present/findings';
import { formatRows } from '../../../src/present/numbers';
import { inSample, sampleNote } from '../../../src/present/sample';
import { CalibrationPlot } from '../../charts/calibration';
import { ConfusionMatrices } from '../../charts/confusion-matrix';
import { Histogram } from '../../charts/histogram';
import { Lattice } from '../../charts/lattice';
import { TimelinePlot } from '../../charts/timeline';
import { Button, LinkButton } from '../../controls/button';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';
import { conditionsKey, isSameSubgroup } from '../../state/terms';
import { auditKey, useRemote } from '../../state/use-remote';
import { showDetail } from '../../state/view-state';
import { ContrastFigures } from '../contrast-figures';
import { Advice, FindingRemarks } from '../finding-list';
import { Loaded } from '../placeholder';
import { Wording } from '../subgroup-link';
import { Actions } from './actions';
import { ConditionEditor } from './condition-editor';
import { HeatMapSection } from './heat-map';
import { Alternatives, Correctives } from './neighbours';
import { RowsGrid } from './rows-grid';

function Breakdown({ breakdown }: Pick<Explanation, 'breakdown'>): VNode {
  return (
    <Section
      id="breakdown"
      title={breakdown.kind === 'confusion' ? 'Confusion matrix' : 'Distribution'}
      aside="against the other rows"
    >
      {breakdown.kind === 'confusion' ? (
        <ConfusionMatrices confusion={breakdown} />
      ) : (
        <Histogram
          title={breakdown.of ?? 'Residual (prediction − truth)'}
          edges={breakdown.edges}
          filled={{ name: 'this subgroup', counts: breakdown.inside, kind: 'warm' }}
          outlined={{ name: 'other rows', counts: breakdown.rest }}
        />
      )}
    </Section>
  );
}

interface Props {
  audit: Audit;
  original: Condition[];
  edited?: Condition[];
}

export function Detail({ audit, original, edited }: Props): VNode {
  const { connection, isLive, view, changeView } = usePanel();
  const conditions = edited ?? original;
  const embedded = connection.details.find((detail) => isSameSubgroup(detail.conditions, original));
  const remote = useRemote(
    auditKey(audit) + conditionsKey(conditions),
    async () => embedded?.explanation ?? connection.host?.explain(conditions),
  );
  const finding = allFindings(audit).find((each) => isSameSubgroup(each.conditions, conditions));
  const ofSample = sampleOf(audit);
  const contrast = finding ?? remote.value?.subgroup;
  const edit = (changed: Condition[]): void =>
    changeView({ ...showDetail(view.view, original), edited: isSameSubgroup(changed, original) ? undefined : changed });
  const onEdit = isLive ? edit : undefined;
  const isSetAgainstOthers = contrast && !contrast.sides && !finding?.fault && !finding?.was;
  const outliers = isSetAgainstOthers && outlierNote(finding?.apart ?? contrast, audit);
  const hasRows = (isLive || embedded?.rows !== undefined) && contrast?.rows !== 0;
  const [wantsRows, setWantsRows] = useState(false);
  const showRows = (): void => {
    changeView({ sections: { ...view.sections, rows: true } });
    setWantsRows(true);
  };

  return (
    <div class="stack">
      <h2 class="detail-title">
        <Wording conditions={conditions} />
      </h2>
      <div class="stack tight figures" aria-live="polite">
        <p class="note">
          {finding?.fault ? describeShape(finding.fault, audit) : figureTitle(audit)}
          {finding ? ' · beats chance after allowing for the search' : ' · not corrected for the search'}
          {!finding && inSample(audit)}
          {outliers && ` · ${outliers}`}
          {edited && (
            <>
              {' · '}
              <LinkButton onClick={() => edit(original)}>Undo my changes</LinkButton>
            </>
          )}
        </p>
        {contrast && <ContrastFigures contrast={contrast} audit={finding ? audit : ofSample} />}
        {finding && <Advice finding={finding} audit={audit} />}
      </div>
      <Actions
        rows={contrast?.rows}
        audit={audit}
        conditions={conditions}
        finding={finding && audit.findings.indexOf(finding)}
        code={embedded?.code}
      >
        {hasRows && <Button onClick={showRows}>Show rows</Button>}
      </Actions>
      {audit.sample && <p class="inset remark">{sampleNote(audit, 'The charts and rows below are from')}</p>}
      <Loaded remote={remote}>
        {(explanation) => {
          const { subgroup, lattice, heatMap, calibration, timeline } = explanation;
          const curves = calibration && calibration.inside.length > 0 && (
            <Section id="calibration" title="Predicted against observed" aside="inside and outside">
              <CalibrationPlot curves={calibration} name={subjectName(calibration, audit)} />
            </Section>
          );
          const overTime = timeline && timeline.inside.length > 1 && (
            <Section id="timeline" title="Over time" aside="against the other rows">
              {timeline.onset && <p>{onsetSentence(timeline.onset, audit)}</p>}
              <TimelinePlot timeline={timeline} audit={ofSample} />
            </Section>
          );
          const terms = termsOf(subgroup.conditions);
          return (
            <>
              {finding?.fault && curves}
              {timeline?.onset && overTime}
              {conditions.length > 0 && (
                <Section id="conditions" title="What each condition adds" aside="Shapley values">
                  <ConditionEditor conditions={conditions} explanation={explanation} audit={ofSample} onEdit={onEdit} />
                </Section>
              )}
              {finding && <FindingRemarks finding={finding} audit={audit} />}
              {terms.length > 1 && lattice.length > 0 && (
                <Section id="lattice" title="Sub-conditions" aside="each combination">
                  <Lattice nodes={lattice} terms={terms} audit={ofSample} onPick={onEdit} />
                </Section>
              )}
              <Correctives explanation={explanation} audit={ofSample} onEdit={onEdit} />
              {finding && finding.alternatives.length > 0 && <Alternatives finding={finding} />}
              {!finding?.fault && curves}
              {!timeline?.onset && overTime}
              <Breakdown breakdown={explanation.breakdown} />
              {heatMap && <HeatMapSection suggested={heatMap} conditions={subgroup.conditions} audit={ofSample} />}
              {hasRows && subgroup.rows > 0 && (
                <Section id="rows" title="Rows" aside={`${formatRows(subgroup.rows)}, worst first`}>
                  <RowsGrid
                    conditions={subgroup.conditions}
                    audit={ofSample}
                    embedded={embedded?.rows}
                    onReached={wantsRows ? () => setWantsRows(false) : undefined}
                  />
                </Section>
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
