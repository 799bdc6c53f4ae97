import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import type { Failure } from '../../src/model/message';
import type { PanelState } from '../../src/model/panel-api';
import { asControl, asFlag, sayFailure } from '../../src/present/say';
import type { Connection } from '../connection/connection';
import { Button, IconButton } from '../controls/button';
import { PanelContext, type Panel } from '../state/panel-context';
import { initialView, nothingPicked, showDetail, type ViewState } from '../state/view-state';
import { GateAlerts } from './gate-alerts';
import { Header } from './header';
import { Placeholder } from './placeholder';
import { Setup } from './setup/setup';
import { ViewTabs } from './view-tabs';

export function App({ connection }: { connection: Connection }): VNode | null {
  const { host } = connection;
  const [state, setState] = useState<PanelState>();
  const [view, setView] = useState<ViewState>({ ...initialView, ...connection.savedView });
  const [refusal, setRefusal] = useState<string>();
  const [fault, forgetFault] = useErrorBoundary();
  const changeView = (patch: Partial<ViewState>): void => setView((current) => ({ ...current, ...patch }));

  useLayoutEffect(() => connection.onState(setState), []);
  useLayoutEffect(() => {
    if (state) connection.saveView(state, view);
  }, [state, view]);
  // A subgroup's wording is made for the rows that it was found among.
  const cohort = state?.audit.result && JSON.stringify(state.audit.result.options.where ?? []);
  useLayoutEffect(() => {
    if (cohort !== undefined && cohort !== view.cohort) changeView({ ...nothingPicked, cohort });
  }, [cohort]);
  useLayoutEffect(() => {
    if (!state || state.reveal?.serial === view.revealed) return;
    const { reveal } = state;
    changeView({ revealed: reveal?.serial });
    if (reveal) changeView({ view: reveal.view, isSetupOpen: false, detailIn: undefined });
    if (reveal?.conditions) changeView(showDetail(reveal.view, reveal.conditions));
  }, [state]);
  useEffect(() => setRefusal(undefined), [view.view, view.isSetupOpen]);
  // What was refused was refused under the settings of an earlier run.
  const isRunning = state?.audit.status === 'running';
  useLayoutEffect(() => {
    if (isRunning) setRefusal(undefined);
  }, [isRunning]);

  if (!state) return null;
  if (fault) {
    const startOver = (): void => {
      setView({ ...initialView, revealed: view.revealed, cohort });
      forgetFault();
    };
    return (
      <Placeholder title="This view could not be drawn" text={String(fault)} isAlert>
        <Button onClick={startOver}>Start over</Button>
      </Placeholder>
    );
  }

  const act: Panel['act'] = (action) => {
    setRefusal(undefined);
    if (host)
      action(host).catch(
        (failure: Failure) => failure.kind === 'cancelled' || setRefusal(sayFailure(failure, asControl)),
      );
  };
  const panel: Panel = {
    state,
    connection,
    isLive: host !== undefined,
    voice: host ? asControl : asFlag,
    view,
    changeView,
    act,
    changeSettings: (patch) => act((editor) => editor.changeSettings(patch)),
  };
  return (
    <PanelContext.Provider value={panel}>
      <Header />
      {state.audit.status !== 'failed' && state.audit.result && <GateAlerts audit={state.audit.result} />}
      {refusal && (
        <div class="banner problem" role="alert">
          <span>{refusal}</span>
          <IconButton icon="close" label="Close this message" onClick={() => setRefusal(undefined)} />
        </div>
      )}
      <main>{view.isSetupOpen ? <Setup /> : <ViewTabs />}</main>
    </PanelContext.Provider>
  );
}
