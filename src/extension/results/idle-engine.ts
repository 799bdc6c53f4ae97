import type { EngineApi } from '../../model/engine-api';
import { EngineClient, type CallHooks } from '../../worker/client';

/** An engine that ends its thread, and so frees its table, when nothing has called it for a while. */
export class IdleEngine extends EngineClient {
  private pendingCalls = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    workerPath: string,
    private readonly idleMs: () => number,
  ) {
    super(workerPath);
  }

  override call<Method extends keyof EngineApi>(
    method: Method,
    args: Parameters<EngineApi[Method]>,
    hooks?: CallHooks,
  ): ReturnType<EngineApi[Method]> {
    clearTimeout(this.timer);
    this.pendingCalls++;
    const result = super.call(method, args, hooks);
    const finish = (): void => {
      this.pendingCalls--;
      this.restartTimer();
    };
    result.then(finish, finish);
    return result;
  }

  override start(): void {
    super.start();
    this.restartTimer();
  }

  restartTimer(): void {
    clearTimeout(this.timer);
    if (this.pendingCalls === 0) this.timer = setTimeout(() => this.release(), this.idleMs()).unref();
  }
}
