import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Audit } from '../model/audit';
import type { Login, TableChoice } from '../model/database';
import type { Progress } from '../model/engine-api';
import { Cancelled, fromFailure, toFailure } from '../model/message';
import type { ClientEvents, WorkerFunctions } from './client';
import { createEngine } from './engine';
import { serveAsTeamMember, teamMemberMark, threadTeam } from './team';

const progressIntervalMs = 100;

function serve(port: MessagePort, cancelFlag: Int32Array): void {
  let sendsRanked = false;
  let shown = { stage: '', at: 0 };

  function report(progress: Progress): void {
    if (Atomics.load(cancelFlag, 0)) throw new Cancelled();
    const now = performance.now();
    if (progress.stage === shown.stage && now - shown.at < progressIntervalMs) return;
    shown = { stage: progress.stage, at: now };
    void client.progress.asEvent(progress);
  }

  const onRanked = (audit: Audit): void => void (sendsRanked && client.ranked.asEvent(audit));
  async function login(address: string, choice: TableChoice): Promise<Login> {
    const reply = await client.login(address, choice);
    if ('failure' in reply) throw fromFailure(reply.failure);
    return reply;
  }

  const engine = createEngine({ report, onRanked, login }, threadTeam(__filename));
  const client = createBirpc<ClientEvents, WorkerFunctions>(
    {
      async run(method, args, wantsRanked) {
        [sendsRanked, shown] = [wantsRanked, { stage: '', at: 0 }];
        try {
          return { result: await (engine[method] as (...args: unknown[]) => Promise<unknown>)(...args) };
        } catch (error) {
          return { failure: toFailure(error) };
        } finally {
          await engine.disconnect();
        }
      },
    },
    { post: (message) => port.postMessage(message), on: (listener) => void port.on('message', listener), timeout: -1 },
  );
}

if (parentPort && workerData === teamMemberMark) serveAsTeamMember(parentPort);
else if (parentPort) serve(parentPort, workerData as Int32Array);
