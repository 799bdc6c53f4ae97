import { stampOf } from '../../io/parts';

const pollMs = 500;

/**
 * Calls back once files have changed and then stayed as they are for one poll. It polls because predictions often lie
 * where the editor's watcher is blind: on network drives, in excluded folders, in folders that are replaced whole.
 */
export class SettledWatch {
  private timer?: NodeJS.Timeout;
  private isDisposed = false;
  private lastSeen?: string;
  private lastReported?: string;

  constructor(
    private readonly paths: () => string[],
    private readonly onSettled: () => void,
  ) {
    void this.poll();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private async poll(): Promise<void> {
    const stamp = await stampOf(this.paths());
    if (this.isDisposed) return;
    this.lastReported ??= stamp;
    if (stamp === this.lastSeen && stamp !== this.lastReported) {
      this.lastReported = stamp;
      this.onSettled();
    }
    this.lastSeen = stamp;
    this.timer = setTimeout(() => void this.poll(), pollMs).unref();
  }
}
