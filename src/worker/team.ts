import { availableParallelism } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { joinWalk, type SharedWalk, type Team } from '../engine/search/shared-walk';
import { Cancelled, fromFailure, toFailure, type Failure } from '../model/message';

interface Invitation {
  walk: SharedWalk;
  /** On shared memory, indexed by the constants below. */
  state: Int32Array;
  port: MessagePort;
}

type Reply = { entries: readonly unknown[] } | { failure: Failure };

/** `joined` turns negative once it is too late to join. */
const [joined, replied, abandoned] = [0, 1, 2];
const tooLate = -(2 ** 30);
/** Each thread holds a copy of the bitsets. */
const mostThreads = 8;
const waitMs = 20;

export const teamMemberMark = 'team member';

/** Threads that are started from `workerPath` when a search is first long enough to need them. */
export function threadTeam(workerPath: string, cores = availableParallelism()): Team | undefined {
  const size = Math.min(mostThreads, cores) - 1;
  // eslint-disable-next-line no-restricted-syntax -- a flag of Node's, which is given where addresses are scarce
  const isCramped = `${process.execArgv} ${process.env.NODE_OPTIONS}`.includes('--disable-wasm-trap-handler');
  // V8 ends the process where a new thread finds no addresses.
  if (size === 0 || isCramped) return undefined;
  let members: Worker[] | undefined;

  function startMember(): Worker {
    // One that cannot start never joins, and the walk is done without it.
    const member = new Worker(workerPath, { workerData: teamMemberMark }).on('error', () => undefined);
    member.unref();
    return member;
  }

  return {
    share(walk, walkHere, onWait) {
      const state = new Int32Array(new SharedArrayBuffer(12));
      const ports = (members ??= Array.from({ length: size }, startMember)).map((member) => {
        const { port1, port2 } = new MessageChannel();
        member.postMessage({ walk, state, port: port2 } satisfies Invitation, [port2]);
        return port1;
      });
      try {
        walkHere();
        const expected = Atomics.exchange(state, joined, tooLate);
        for (let count; (count = Atomics.load(state, replied)) < expected; onWait())
          Atomics.wait(state, replied, count, waitMs);
        return ports.flatMap((port) => {
          const reply = (receiveMessageOnPort(port)?.message ?? { entries: [] }) as Reply;
          if ('failure' in reply) throw fromFailure(reply.failure);
          return reply.entries;
        });
      } finally {
        Atomics.store(state, joined, tooLate);
        Atomics.store(state, abandoned, 1);
        for (const port of ports) port.close();
      }
    },
  };
}

export function serveAsTeamMember(parent: MessagePort): void {
  parent.on('message', ({ walk, state, port }: Invitation) => {
    if (Atomics.add(state, joined, 1) < 0) return;
    const checkIn = (): void => {
      if (Atomics.load(state, abandoned)) throw new Cancelled();
    };
    try {
      port.postMessage({ entries: joinWalk(walk, checkIn) } satisfies Reply);
    } catch (error) {
      port.postMessage({ failure: toFailure(error) } satisfies Reply);
    }
    Atomics.add(state, replied, 1);
    Atomics.notify(state, replied);
  });
}
