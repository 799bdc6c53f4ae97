import { availableParallelism } from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { joinWalk } from '../engine/search/shared-walk';
import { digestOf } from '../io/formats/csv-digest';
import { Cancelled, fromFailure, toFailure, UserError, type Failure } from '../model/message';
import type { Task, Team, Ticket } from '../model/team';

/** A function cannot be sent to another thread, so its place in this list is. */
const tasks: readonly Task<never, unknown>[] = [joinWalk, digestOf];

interface Offer {
  task: number;
  input: unknown;
  /** On shared memory: one of the states below, and how often the thread has checked in. */
  state: Int32Array;
  port: MessagePort;
}

type Reply<Result> = { result: Result } | { failure: Failure };

const [waiting, begun, done, closed] = [0, 1, 2, 3];
/** Each thread of a walk holds a copy of the bitsets. */
const mostThreads = 8;
const waitMs = 20;
/** A blocked thread cannot see another end, as it does when out of memory. Half a minute of silence is taken for that. */
const mostSilentWaits = 1500;

export const teamMemberMark = 'team member';

function ticketOf<Result>(state: Int32Array, port: MessagePort): Ticket<Result> {
  return {
    withdraw: () => [waiting, closed].includes(Atomics.compareExchange(state, 0, waiting, closed)),
    isDone: () => Atomics.load(state, 0) === done,
    result(onWait) {
      for (let silentWaits = 0, heard = 0; Atomics.wait(state, 0, begun, waitMs) === 'timed-out'; onWait()) {
        const checkIns = Atomics.load(state, 1);
        [silentWaits, heard] = [checkIns === heard ? silentWaits + 1 : 0, checkIns];
        if (silentWaits > mostSilentWaits) throw new UserError('outOfMemory');
      }
      const reply = receiveMessageOnPort(port)?.message as Reply<Result>;
      if ('failure' in reply) throw fromFailure(reply.failure);
      return reply.result;
    },
    close() {
      Atomics.store(state, 0, closed);
      port.close();
    },
  };
}

/** Threads that are started from `workerPath` when a task is first offered to them. */
export function threadTeam(workerPath: string, cores = availableParallelism()): Team | undefined {
  const size = Math.min(mostThreads, cores) - 1;
  // eslint-disable-next-line no-restricted-syntax -- a flag of Node's, which is given where addresses are scarce
  const isCramped = `${process.execArgv} ${process.env.NODE_OPTIONS}`.includes('--disable-wasm-trap-handler');
  // V8 ends the process where a new thread finds no addresses.
  if (size === 0 || isCramped) return undefined;
  const members: Worker[] = [];
  let offers = 0;

  function startMember(): Worker {
    // One that cannot start begins nothing, so its tasks are withdrawn.
    const member = new Worker(workerPath, { workerData: teamMemberMark }).on('error', () => undefined);
    member.unref();
    return member;
  }

  return {
    size,
    offer(task, input) {
      const [state, { port1, port2 }] = [new Int32Array(new SharedArrayBuffer(8)), new MessageChannel()];
      const offer: Offer = { task: tasks.indexOf(task), input, state, port: port2 };
      (members[offers++ % size] ??= startMember()).postMessage(offer, [port2]);
      return ticketOf(state, port1);
    },
  };
}

export function serveAsTeamMember(parent: MessagePort): void {
  parent.on('message', ({ task, input, state, port }: Offer) => {
    if (Atomics.compareExchange(state, 0, waiting, begun) !== waiting) return port.close();
    const checkIn = (): void => {
      Atomics.add(state, 1, 1);
      if (Atomics.load(state, 0) === closed) throw new Cancelled();
    };
    try {
      port.postMessage({ result: tasks[task](input as never, checkIn) } satisfies Reply<unknown>);
    } catch (error) {
      port.postMessage({ failure: toFailure(error) } satisfies Reply<unknown>);
    }
    Atomics.compareExchange(state, 0, begun, done);
    Atomics.notify(state, 0);
  });
}
