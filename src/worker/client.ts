import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Audit } from '../model/audit';
import { parseAddress, tableChoiceOf, type Address, type Login, type TableChoice } from '../model/database';
import type { EngineApi, Progress } from '../model/engine-api';
import { Cancelled, fromFailure, toFailure, UserError, type Failure } from '../model/message';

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
  login(address: string, choice: TableChoice): Promise<Login | { failure: Failure }>;
}

/** Rejects unless the user has agreed to a connection for these rows. */
export type Gatekeeper = (address: Address, choice: TableChoice) => Promise<Login>;

interface Connection {
  worker: Worker;
  rpc: BirpcReturn<WorkerFunctions, ClientEvents>;
  /** Set to stop the running call. It is shared memory because a busy worker reads no messages. */
  cancelFlag: Int32Array;
}

/** How long a cancelled call may take to notice before its thread is ended, at the cost of the cached table. */
const cancelGraceMs = 500;
/** The same where it must first stop a query on a server. */
const serverGraceMs = 5000;

/** One worker thread, started on demand. Calls run one at a time, in the order they were made. */
export class EngineClient {
  private connection?: Connection;
  private queue: Promise<unknown> = Promise.resolve();
  private running?: Promise<unknown>;
  /** Those of the call that is running. */
  private current?: CallHooks;
  private idleTimer?: NodeJS.Timeout;
  /** Whether the running call may have a query on a server. */
  private isOnServer = false;
  /** Nothing connects to a database unless its owner sets this. */
  gatekeeper: Gatekeeper = ({ server }) => Promise.reject(new UserError('notAsked', [server, false]));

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
    if (this.isOnServer && reason instanceof Cancelled) void this.leaveServer();
    else this.end(reason);
  }

  /** Stops any query that is running on a server, and resolves once the server knows. */
  async leaveServer(): Promise<void> {
    const { connection, isOnServer, running } = this;
    if (!connection || !isOnServer) return;
    Atomics.store(connection.cancelFlag, 0, 1);
    await Promise.race([running, sleep(serverGraceMs, undefined, { ref: false })]);
    if (this.connection === connection) this.end();
  }

  private end(reason: Error = new Cancelled()): void {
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
      lastResort = setTimeout(() => this.end(), this.isOnServer ? serverGraceMs : cancelGraceMs);
    };
    hooks.signal?.addEventListener('abort', cancel);
    worker.ref();
    try {
      const call = rpc.run(method, args, hooks.onRanked !== undefined);
      this.running = call.catch(() => undefined);
      const reply = await call;
      if ('failure' in reply) throw fromFailure(reply.failure);
      return reply.result;
    } finally {
      worker.unref();
      clearTimeout(lastResort);
      hooks.signal?.removeEventListener('abort', cancel);
      this.current = undefined;
      this.isOnServer = false;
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
      {
        progress: (progress) => listeners().onProgress?.(progress),
        ranked: (audit) => listeners().onRanked?.(audit),
        login: async (url, choice) => {
          try {
            const address = parseAddress(url);
            const login = await this.gatekeeper(address, tableChoiceOf(address, choice));
            this.isOnServer = true;
            return login;
          } catch (error) {
            return { failure: toFailure(error) };
          }
        },
      },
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
