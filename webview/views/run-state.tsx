import type { VNode } from 'preact';
import { allOptions } from '../../src/model/options/table';
import { answerPatch, noComparison, type Run, type Work } from '../../src/model/panel-api';
import { asControl, questionOf, sayFailure, type Question } from '../../src/present/say';
import { Button, LinkButton } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { usePanel } from '../state/panel-context';
import { Placeholder } from './placeholder';
import { MiningSettings } from './rules/mining-settings';

export const undoLabel = 'Undo my last choice';

/** Nothing unless a choice of the user's has started this work and has given no result. */
export function useUndo(what: Work): (() => void) | undefined {
  const { state, act } = usePanel();
  return state.undoable.includes(what) ? () => act((host) => host.undo(what)) : undefined;
}

function RoleQuestion({ question, onUndo }: { question: Question; onUndo?: () => void }): VNode {
  const { option, cause, prompt, answers } = question;
  const { state, changeSettings, changeView } = usePanel();
  const answer = (value?: string): void => {
    if (value !== undefined) changeSettings(answerPatch(option, value));
  };

  const offered = answers.slice(0, 8);
  const rest =
    allOptions[option].takes === 'column' && option !== 'on'
      ? state.columns.map(({ name }) => name)
      : answers.map(({ value }) => value);
  const others = rest.filter((name) => !offered.some(({ value }) => value === name));
  return (
    <Placeholder title={prompt} text={`${cause} Your answer is saved in blindspot.json.`}>
      <ul class="answers">
        {offered.map(({ value, detail }, rank) => (
          <li>
            <Button isPrimary={rank === 0} onClick={() => answer(value)}>
              {value}
            </Button>
            <span class="note">{detail}</span>
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <Dropdown<string | undefined>
          label="Another answer"
          value={undefined}
          choices={[{ value: undefined, label: 'Another…' }, ...namedChoices(others)]}
          onChange={answer}
        />
      )}
      <p class="toolbar">
        {onUndo && <LinkButton onClick={onUndo}>{undoLabel}</LinkButton>}
        <LinkButton onClick={() => changeView({ isSetupOpen: true })}>Change the settings</LinkButton>
      </p>
    </Placeholder>
  );
}

interface Props<Result> {
  what: Work;
  run: Run<Result>;
  children(result: Result): VNode;
}

/** Shows a run's result, or why there is none and what to do about it. */
export function RunState<Result>({ what, run, children }: Props<Result>): VNode {
  const { act, changeView, changeSettings, state } = usePanel();
  const start = (): void => act((host) => host.run(what));
  const name = what === 'audit' ? 'The audit' : 'Mining the rules';
  const { status, result, failure } = run;
  const undo = useUndo(what);

  if (status !== 'failed' && result) {
    return (
      <>
        {status === 'cancelled' && (
          <p class="banner" role="status">
            <span>Cancelled. These results are incomplete, or from before your last change.</span>
            {undo && <LinkButton onClick={undo}>{undoLabel}</LinkButton>}
            <LinkButton onClick={start}>Run again</LinkButton>
          </p>
        )}
        {children(result)}
      </>
    );
  }
  const withoutResult = (): VNode => {
    if (status === 'running')
      return <Placeholder title={`${what === 'audit' ? 'Auditing' : 'Mining the rules of'} ${state.file.name}…`} />;
    const question = status === 'failed' && questionOf(failure);
    if (question) return <RoleQuestion question={question} onUndo={undo} />;
    const titles = {
      idle: `${name} has not run yet`,
      done: '',
      cancelled: `${name} was cancelled`,
      failed: `${name} could not finish`,
    };
    return (
      <Placeholder
        title={titles[status]}
        text={status === 'failed' && failure ? sayFailure(failure, asControl) : undefined}
        isAlert={status === 'failed'}
      >
        <div class="toolbar">
          {undo && (
            <Button isPrimary={status === 'failed'} onClick={undo}>
              {undoLabel}
            </Button>
          )}
          <Button isPrimary={!undo || status !== 'failed'} onClick={start}>
            {status === 'idle' ? 'Run' : 'Run again'}
          </Button>
          <Button onClick={() => changeView({ isSetupOpen: true })}>Change the settings</Button>
          {status === 'failed' && Object.keys(noComparison).some((key) => key in state.settings) && (
            <Button onClick={() => changeSettings(noComparison)}>Stop comparing</Button>
          )}
        </div>
        {what === 'rules' && state.settings.rules && <MiningSettings />}
      </Placeholder>
    );
  };
  return <div class="pane">{withoutResult()}</div>;
}
