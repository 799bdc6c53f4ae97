import type { VNode } from 'preact';
import { answerPatch, type Run } from '../../src/model/panel-api';
import type { Question } from '../../src/model/user-error';
import { Button, LinkButton } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { usePanel } from '../state/panel-context';
import { Message } from './message';

const columnOptions = ['truth', 'prediction', 'score', 'outcome', 'baseline', 'split'];

function RoleQuestion({ question, message }: { question: Question; message: string }): VNode {
  const { option, prompt, candidates } = question;
  const { state, changeSettings, changeView } = usePanel();
  const answer = (value?: string): void => {
    if (value !== undefined) changeSettings(answerPatch(question, value));
  };
  // What follows the prompt in a message is advice for the command line.
  const cause = message.split(prompt)[0].trim();
  const offered = candidates.slice(0, 8);
  const rest = columnOptions.includes(option)
    ? state.columns.map(({ name }) => name)
    : candidates.map(({ value }) => value);
  const others = rest.filter((name) => !offered.some(({ value }) => value === name));
  return (
    <Message title={prompt} text={`${cause} Your answer is saved in blindspot.json.`}>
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
      <p>
        <LinkButton onClick={() => changeView({ isSetupOpen: true })}>Change the settings</LinkButton>
      </p>
    </Message>
  );
}

interface Props<Result> {
  what: 'audit' | 'rules';
  run: Run<Result>;
  children(result: Result): VNode;
}

/** Shows a run's result, or why there is none and what to do about it. */
export function RunState<Result>({ what, run, children }: Props<Result>): VNode {
  const { act, changeView, state } = usePanel();
  const start = (): void => act((host) => host.run(what));
  const name = what === 'audit' ? 'The audit' : 'Mining the rules';
  const { status, result, failure } = run;

  if (status !== 'failed' && result) {
    return (
      <>
        {status === 'cancelled' && (
          <p class="banner" role="status">
            <span>Cancelled. These results are incomplete, or from before your last change.</span>
            <LinkButton onClick={start}>Run again</LinkButton>
          </p>
        )}
        {children(result)}
      </>
    );
  }
  const withoutResult = (): VNode => {
    if (status === 'running')
      return <Message title={`${what === 'audit' ? 'Auditing' : 'Mining the rules of'} ${state.file.name}…`} />;
    if (status === 'failed' && failure?.question)
      return <RoleQuestion question={failure.question} message={failure.message} />;
    const titles = {
      idle: `${name} has not run yet`,
      done: '',
      cancelled: `${name} was cancelled`,
      failed: `${name} could not finish`,
    };
    return (
      <Message
        title={titles[status]}
        text={status === 'failed' ? failure?.message : undefined}
        isAlert={status === 'failed'}
      >
        <div class="toolbar">
          <Button isPrimary onClick={start}>
            {status === 'idle' ? 'Run' : 'Run again'}
          </Button>
          <Button onClick={() => changeView({ isSetupOpen: true })}>Change the settings</Button>
        </div>
      </Message>
    );
  };
  return <div class="pane">{withoutResult()}</div>;
}
