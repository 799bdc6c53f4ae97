import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Audit } from '../model/audit';
import type { Progress } from '../model/engine-api';
import { Cancelled, toFailure } from '../model/user-error';
import { createEngine } from './engine';
import type { ClientEvents, EngineCall, WorkerFunctions, WorkerStart } from './protocol';
import { serveAsTeamMember, teamMemberMark, threadTeam } from './team';

const progressIntervalMs = 100;

function serve(port: MessagePort, { cancelledCall, workerPath }: WorkerStart): void {
  let current: EngineCall | undefined;
  let shown = { stage: '', at: 0 };

  function report(progress: Progress): void {
    if (Atomics.load(cancelledCall, 0) === current?.id) throw new Cancelled();
    const now = performance.now();
    if (progress.stage === shown.stage && now - shown.at < progressIntervalMs) return;
    shown = { stage: progress.stage, at: now };
    void client.progress.asEvent(progress);
  }

  const onRanked = (audit: Audit): void => void (current?.wantsRanked && client.ranked.asEvent(audit));
  const engine = createEngine({ report, onRanked }, threadTeam(workerPath));
  const client = createBirpc<ClientEvents, WorkerFunctions>(
    {
      async run(call) {
        [current, shown] = [call, { stage: '', at: 0 }];
        try {
          return { result: await (engine[call.method] as (...args: unknown[]) => Promise<unknown>)(...call.args) };
        } catch (error) {
          return { failure: toFailure(error) };
        }
      },
    },
    { post: (message) => port.postMessage(message), on: (listener) => void port.on('message', listener), timeout: -1 },
  );
}

if (parentPort && workerData === teamMemberMark) serveAsTeamMember(parentPort);
else if (parentPort) serve(parentPort, workerData as WorkerStart);
