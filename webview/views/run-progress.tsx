import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { message } from '../../src/model/message';
import type { Work } from '../../src/model/panel-api';
import { say } from '../../src/present/say';
import { LinkButton } from '../controls/button';
import { usePanel } from '../state/panel-context';

/** It keeps the progress to itself, so that the frequent events redraw nothing else. */
export function RunProgress({ what }: { what: Work }): VNode {
  const { state, connection, act } = usePanel();
  const [progress, setProgress] = useState(state[what].progress);
  useEffect(() => connection.onProgress((of, latest) => of === what && setProgress(latest)), [what]);
  const stage = progress ? say(message(progress.stage)) : 'Starting';
  const fraction = progress?.fraction;
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return (
    <div class="progress">
      <div class="progress-track" role="progressbar" aria-label={stage} aria-valuenow={percent}>
        <div class={percent === undefined ? 'endless' : ''} style={{ width: `${percent ?? 8}%` }} />
      </div>
      <div class="progress-stage">
        <span role="status">{stage}…</span>
        <LinkButton onClick={() => act((host) => host.cancel())}>Cancel</LinkButton>
      </div>
    </div>
  );
}
