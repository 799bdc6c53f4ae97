import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Audit } from '../model/audit';
import type { EngineApi, Progress } from '../model/engine-api';
import { Cancelled, fromFailure, UserError, type Failure } from '../model/message';

interface CallHooks {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets an audit with its ranked list, before the findings are ready. */
  onRanked?: (audit: Audit) => void;
  onEnd?: () => void;
}

export interface WorkerFunctions {
  run(
    method: keyof EngineApi,
    args: unknown[],
    wantsRanked: boolean,
  ): Promise<{ result: unknown } | { failure: Failure }>;
}

export interface ClientEvents {
  progress(progress: Progress): void;
  ranked(audit: Audit): void;
}

interface Connection {
  worker: Worker;
  rpc: BirpcReturn<WorkerFunctions, ClientEvents>;
  /** Set to stop the running call. It is shared memory because a busy worker reads no messages. */
  cancelFlag: Int32Array;
}

/** How long a cancelled call may take to notice before its thread is ended, at the cost of the cached table. */
const cancelGraceMs = 500;

/** One worker thread, started on demand. Calls run one at a time, in the order they were made. */
export class EngineClient {
  private connection?: Connection;
  private queue: Promise<unknown> = Promise.resolve();
  /** Those of the call that is running. */
  private current?: CallHooks;
  private idleTimer?: NodeJS.Timeout;

  /** `workerPath` is the built `dist/worker.js`. The thread is released once it has had no call for `idleMs`. */
  constructor(
    private readonly workerPath: string,
    private readonly idleMs?: () => number,
  ) {}

  /** A cancelled call rejects at once with `Cancelled`; bad input rejects with `UserError`. */
  api(hooks: CallHooks = {}): EngineApi {
    return new Proxy({} as EngineApi, {
      get:
        (_, method: keyof EngineApi) =>
        (...args: unknown[]) =>
          this.enqueue(method, args, hooks),
    });
  }

  /** Lets the thread load while the caller does other work. */
  start(): void {
    this.connect();
    this.restartIdleTimer();
  }

  restartIdleTimer(): void {
    clearTimeout(this.idleTimer);
    if (this.idleMs && !this.current) this.idleTimer = setTimeout(() => this.release(), this.idleMs()).unref();
  }

  /** Ends the thread and frees its table. A later call starts another. */
  release(reason: Error = new Cancelled()): void {
    const { connection } = this;
    this.connection = undefined;
    connection?.rpc.$close(reason);
    void connection?.worker.terminate();
  }

  private enqueue(method: keyof EngineApi, args: unknown[], hooks: CallHooks): Promise<unknown> {
    const { signal } = hooks;
    const result = this.queue.then(() => this.send(method, args, hooks));
    this.queue = result.catch(() => undefined);
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(new Cancelled());
      signal?.addEventListener('abort', abort);
      result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
    });
  }

  private async send(method: keyof EngineApi, args: unknown[], hooks: CallHooks): Promise<unknown> {
    if (hooks.signal?.aborted) throw new Cancelled();
    const { rpc, cancelFlag, worker } = this.connect();
    this.current = hooks;
    clearTimeout(this.idleTimer);
    Atomics.store(cancelFlag, 0, 0);
    let lastResort: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      Atomics.store(cancelFlag, 0, 1);
      lastResort = setTimeout(() => this.release(), cancelGraceMs);
    };
    hooks.signal?.addEventListener('abort', cancel);
    worker.ref();
    try {
      const reply = await rpc.run(method, args, hooks.onRanked !== undefined);
      if ('failure' in reply) throw fromFailure(reply.failure);
      return reply.result;
    } finally {
      worker.unref();
      clearTimeout(lastResort);
      hooks.signal?.removeEventListener('abort', cancel);
      this.current = undefined;
      this.restartIdleTimer();
      hooks.onEnd?.();
    }
  }

  private connect(): Connection {
    if (this.connection) return this.connection;
    const cancelFlag = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(this.workerPath, { workerData: cancelFlag });
    const listeners = (): CallHooks => (this.current && !this.current.signal?.aborted ? this.current : {});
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
      if (error.message.startsWith('WebAssembly.Memory()')) this.release(new UserError('fewAddresses'));
      else this.release(isOutOfMemory ? new UserError('outOfMemory') : error);
    });
    worker.unref();
    return (this.connection = { worker, rpc, cancelFlag });
  }
}
