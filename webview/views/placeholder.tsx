import type { ComponentChildren, VNode } from 'preact';
import { asControl, sayFailure } from '../../src/present/say';
import type { Remote } from '../state/use-remote';

interface Props {
  title: string;
  text?: string;
  isAlert?: boolean;
  children?: ComponentChildren;
}

/** An empty, waiting or failed state, with what the user can do about it. */
export function Placeholder({ title, text, isAlert, children }: Props): VNode {
  return (
    <div class="message stack">
      <div class="stack" role={isAlert ? 'alert' : 'status'}>
        <h2>{title}</h2>
        {text && <p>{text}</p>}
      </div>
      {children}
    </div>
  );
}

export function Loaded<Value>({ remote, children }: { remote: Remote<Value>; children(value: Value): VNode }): VNode {
  if (remote.failure) {
    return (
      <p class="banner problem" role="alert">
        {sayFailure(remote.failure, asControl)}
      </p>
    );
  }
  return (
    <div class="stack" aria-busy={remote.isLoading}>
      {remote.value === undefined ? <p class="note">Working…</p> : children(remote.value)}
    </div>
  );
}
