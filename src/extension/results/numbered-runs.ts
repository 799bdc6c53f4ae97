import type { Progress } from '../../model/engine-api';
import type { Run } from '../../model/panel-api';
import { toFailure } from '../../model/user-error';

export interface RunHooks<Result> {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** Shows a result before the run is over. */
  preview: (result: Result) => void;
}

interface RunListeners {
  onChange: () => void;
  onProgress: (progress: Progress) => void;
}

/** Successive runs of one piece of work. Only the newest may change `state`, so a late one overwrites nothing. */
export class NumberedRuns<Result> {
  state: Run<Result> = { status: 'idle' };
  /** What the newest run was started for. */
  key?: string;
  private newest = 0;
  private controller?: AbortController;
  private running: Promise<void> = Promise.resolve();

  constructor(private readonly listeners: RunListeners) {}

  start(key: string | undefined, work: (hooks: RunHooks<Result>) => Promise<Result>): void {
    const number = this.supersede();
    const publish = (state: Run<Result>): void => {
      if (number === this.newest) this.set(state);
    };
    this.key = key;
    this.controller = new AbortController();
    this.set({ status: 'running', result: this.state.result });
    this.running = work({
      signal: this.controller.signal,
      preview: (result) => publish({ ...this.state, result }),
      onProgress: (progress) => {
        if (number !== this.newest) return;
        this.state = { ...this.state, progress };
        this.listeners.onProgress(progress);
      },
    }).then(
      (result) => publish({ status: 'done', result }),
      (error: unknown) => publish({ status: 'failed', failure: toFailure(error) }),
    );
  }

  cancel(): void {
    if (this.state.status !== 'running') return;
    this.supersede();
    this.set({ status: 'cancelled', result: this.state.result });
  }

  reset(): void {
    this.supersede();
    this.key = undefined;
    this.set({ status: 'idle' });
  }

  /** Also waits for runs that start meanwhile. */
  async finished(): Promise<void> {
    while (this.state.status === 'running') await this.running;
  }

  private supersede(): number {
    this.controller?.abort();
    return ++this.newest;
  }

  private set(state: Run<Result>): void {
    this.state = state;
    this.listeners.onChange();
  }
}
