import type { VNode } from 'preact';
import type { Provenance } from '../../../src/model/audit';
import { isAddress } from '../../../src/model/database';
import { say, sayFailure } from '../../../src/present/say';
import { IconButton, LinkButton } from '../../controls/button';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';
import { undoLabel, useUndo } from '../run-state';
import { ColumnList } from './column-list';
import { DatabaseSettings } from './database-settings';
import { FileSettings } from './file-settings';
import { RoleSettings } from './role-settings';
import { SavedSettings } from './saved-settings';
import { SearchSettings } from './search-settings';

function Inputs({ inputs }: Pick<Provenance, 'inputs'>): VNode {
  return (
    <Section id="inputs" title="Files read" startsClosed>
      {inputs.map(({ name, role, format, sha256 }) => (
        <p>
          {name}{' '}
          <span class="note">
            {role}, {format}, SHA-256 <code>{sha256}</code>
          </span>
        </p>
      ))}
    </Section>
  );
}

export function Setup(): VNode {
  const { state, isLive, voice, view, act, changeView } = usePanel();
  const what = view.view === 'rules' ? 'rules' : 'audit';
  const [run, undo] = [state[what], useUndo(what)];
  const result = run.result ?? state.audit.result ?? state.lastWorking;
  const close = (): void => changeView({ isSetupOpen: false });
  return (
    <section class="pane setup" aria-label="Columns and settings">
      <div class="detail-bar">
        <IconButton icon="back" label="Back to the results" showsLabel onClick={close} />
        <span class="note">{isLive && 'Changes apply at once'}</span>
      </div>
      <div class="stack">
        {run.status === 'failed' && (
          <p class="banner problem" role="alert">
            <span>{run.failure && sayFailure(run.failure, voice)}</span>
            {undo && <LinkButton onClick={undo}>{undoLabel}</LinkButton>}
          </p>
        )}
        {run.status === 'cancelled' && (
          // The controls show the saved choice, so picking it again is no change and starts nothing.
          <p class="banner" role="status">
            <span>Cancelled. Your choices are saved, and have no result yet.</span>
            {undo && <LinkButton onClick={undo}>{undoLabel}</LinkButton>}
            <LinkButton onClick={() => act((host) => host.run(what))}>Run again</LinkButton>
          </p>
        )}
        {result && result.notices.length > 0 && (
          <Section id="notices" title="Notes" aside="choices that were made for you">
            <ul class="notices">
              {result.notices.map((notice) => (
                <li>{say(notice, voice)}</li>
              ))}
            </ul>
          </Section>
        )}
        <RoleSettings roles={result?.roles} />
        {result && <ColumnList result={result} />}
        {isLive && <SearchSettings />}
        {isLive && isAddress(state.file.id) && <DatabaseSettings />}
        {isLive && <FileSettings />}
        <SavedSettings />
        {result && <Inputs inputs={result.inputs} />}
      </div>
    </section>
  );
}
