import type { Progress } from '../../model/engine-api';
import { toFailure } from '../../model/message';
import type { Run } from '../../model/panel-api';

export interface RunHooks<Result> {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** Shows a result before the run is over. */
  preview: (result: Result) => void;
}

/** Successive runs of one piece of work. Only the newest may change `state`, so a late one overwrites nothing. */
export class Runs<Result> {
  state: Run<Result> = { status: 'idle' };
  /** What the newest run was started for. */
  key?: string;
  private controller?: AbortController;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly onChange: () => void,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  /** Does nothing where the newest run was started for the same key. */
  start(key: string | undefined, work: (hooks: RunHooks<Result>) => Promise<Result>): void {
    if (key !== undefined && key === this.key) return;
    this.controller?.abort();
    this.controller = new AbortController();
    const { signal } = this.controller;
    const publish = (state: Run<Result>): void => {
      if (!signal.aborted) this.set(state);
    };
    this.key = key;
    this.set({ status: 'running', result: this.state.result });
    this.running = work({
      signal,
      preview: (result) => publish({ ...this.state, result }),
      onProgress: (progress) => {
        if (signal.aborted) return;
        this.state = { ...this.state, progress };
        this.onProgress(progress);
      },
    }).then(
      (result) => publish({ status: 'done', result }),
      (error: unknown) => publish({ status: 'failed', failure: toFailure(error) }),
    );
  }

  cancel(): void {
    if (this.state.status !== 'running') return;
    this.controller?.abort();
    this.set({ status: 'cancelled', result: this.state.result });
  }

  reset(): void {
    this.controller?.abort();
    this.key = undefined;
    this.set({ status: 'idle' });
  }

  /** Also waits for runs that start meanwhile. */
  async finished(): Promise<void> {
    while (this.state.status === 'running') await this.running;
  }

  private set(state: Run<Result>): void {
    this.state = state;
    this.onChange();
  }
}
