import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Audit } from '../model/audit';
import type { EngineApi, Progress } from '../model/engine-api';
import { Cancelled, fromFailure, UserError } from '../model/user-error';
import type { ClientEvents, WorkerFunctions, WorkerStart } from './protocol';

export interface CallHooks {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets an audit with its ranked list, before the findings are ready. */
  onRanked?: (audit: Audit) => void;
}

interface Connection {
  worker: Worker;
  rpc: BirpcReturn<WorkerFunctions, ClientEvents>;
  cancelledCall: Int32Array;
}

/** How long a cancelled call may take to notice before its thread is ended, at the cost of the cached table. */
const cancelGraceMs = 500;

/** One worker thread, started on demand. Calls run one at a time, in the order they were made. */
export class EngineClient {
  private connection?: Connection;
  private queue: Promise<unknown> = Promise.resolve();
  private current: { id: number; hooks: CallHooks } = { id: 0, hooks: {} };

  /** `workerPath` is the built `dist/worker.js`. */
  constructor(private readonly workerPath: string) {}

  /** A cancelled call rejects at once with `Cancelled`; bad input rejects with `UserError`. */
  call<Method extends keyof EngineApi>(
    method: Method,
    args: Parameters<EngineApi[Method]>,
    hooks: CallHooks = {},
  ): ReturnType<EngineApi[Method]> {
    const { signal } = hooks;
    const result = this.queue.then(() => this.send(method, args, hooks));
    this.queue = result.catch(() => undefined);
    return new Promise<unknown>((resolve, reject) => {
      const abort = (): void => reject(new Cancelled());
      signal?.addEventListener('abort', abort);
      result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
    }) as ReturnType<EngineApi[Method]>;
  }

  /** Lets the thread load while the caller does other work. */
  start(): void {
    this.connect();
  }

  /** Ends the thread and frees its table. A later call starts another. */
  release(reason: Error = new Cancelled()): void {
    const { connection } = this;
    this.connection = undefined;
    connection?.rpc.$close(reason);
    void connection?.worker.terminate();
  }

  private async send(method: keyof EngineApi, args: unknown[], hooks: CallHooks): Promise<unknown> {
    if (hooks.signal?.aborted) throw new Cancelled();
    const { rpc, cancelledCall, worker } = this.connect();
    const id = this.current.id + 1;
    this.current = { id, hooks };
    let lastResort: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      Atomics.store(cancelledCall, 0, id);
      lastResort = setTimeout(() => this.release(), cancelGraceMs);
    };
    hooks.signal?.addEventListener('abort', cancel);
    worker.ref();
    try {
      const reply = await rpc.run({ id, method, args, wantsRanked: hooks.onRanked !== undefined });
      if ('failure' in reply) throw fromFailure(reply.failure);
      return reply.result;
    } finally {
      worker.unref();
      clearTimeout(lastResort);
      hooks.signal?.removeEventListener('abort', cancel);
    }
  }

  private connect(): Connection {
    if (this.connection) return this.connection;
    const cancelledCall = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(this.workerPath, {
      workerData: { cancelledCall, workerPath: this.workerPath } satisfies WorkerStart,
    });
    const listeners = (): CallHooks => (this.current.hooks.signal?.aborted ? {} : this.current.hooks);
    const rpc = createBirpc<WorkerFunctions, ClientEvents>(
      { progress: (progress) => listeners().onProgress?.(progress), ranked: (audit) => listeners().onRanked?.(audit) },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => void worker.on('message', listener),
        timeout: -1,
      },
    );
    worker.on('error', (error: NodeJS.ErrnoException) => {
      if (this.connection?.worker !== worker) return;
      const isOutOfMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.release(isOutOfMemory ? new UserError('outOfMemory') : error);
    });
    worker.unref();
    return (this.connection = { worker, rpc, cancelledCall });
  }
}
