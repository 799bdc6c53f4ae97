import type { Audit } from '../model/audit';
import type { EngineApi, Progress } from '../model/engine-api';
import type { Failure } from '../model/user-error';

export interface WorkerStart {
  /** Holds the id of the call to stop. It is shared memory because a busy worker reads no messages. */
  cancelledCall: Int32Array;
  /** For starting further threads. */
  workerPath: string;
}

export interface EngineCall {
  id: number;
  method: keyof EngineApi;
  args: unknown[];
  wantsRanked: boolean;
}

export interface WorkerFunctions {
  run(call: EngineCall): Promise<{ result: unknown } | { failure: Failure }>;
}

export interface ClientEvents {
  progress(progress: Progress): void;
  ranked(audit: Audit): void;
}
