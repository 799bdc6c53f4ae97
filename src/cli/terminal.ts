import type { Progress } from '../model/engine-api';
import { message } from '../model/message';
import { UserError } from '../model/user-error';
import { say } from '../present/say';
import type { TextStyle } from '../report/text';
import { visible } from '../report/visible-text';
import { inBatches } from '../report/write-report';

const widestText = 120;
const barLength = 24;
/** Work that ends sooner shows no bar. */
const quietMs = 300;
const redrawMs = 80;

const isInteractive = (stream: NodeJS.WriteStream): boolean => Boolean(stream.isTTY) && process.env.TERM !== 'dumb';

export function outputStyle(): TextStyle {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const wantsColour = FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : isInteractive(process.stdout);
  return {
    hasColour: wantsColour && !NO_COLOR,
    width: process.stdout.isTTY ? Math.min(widestText, process.stdout.columns || 80) : Infinity,
  };
}

/** A message may quote the user's file. */
export function tell(message: string): void {
  process.stderr.write(`${visible(message)}\n`);
}

/** Stops quietly where the reader has gone, as `head` does. */
export async function print(pieces: Iterable<string>): Promise<void> {
  for (const batch of inBatches(pieces)) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(batch, done),
    );
    if (error?.code === 'EPIPE') return;
    if (error) throw new UserError('cannotWrite', ['the output', String(error.code)]);
  }
}

/** One line on standard error, where that is a terminal. */
export class ProgressBar {
  private nextDraw = performance.now() + quietMs;
  private isShown = false;

  readonly show = ({ stage, fraction }: Progress): void => {
    if (!isInteractive(process.stderr) || performance.now() < this.nextDraw) return;
    this.nextDraw = performance.now() + redrawMs;
    if (!this.isShown) process.once('SIGINT', this.interrupt);
    this.isShown = true;
    const share = Math.min(1, Math.max(0, fraction ?? 0));
    const bar = `${'█'.repeat(share * barLength).padEnd(barLength, '░')} ${String(Math.floor(share * 100)).padStart(3)}% `;
    const line = `${fraction === undefined ? '' : bar}${say(message(stage))}…`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  };

  clear(): void {
    if (!this.isShown) return;
    this.isShown = false;
    process.off('SIGINT', this.interrupt);
    process.stderr.write('\r\x1b[K');
  }

  /** With no listener left, the signal ends the process at once, and the shell sees why. */
  private readonly interrupt = (): void => {
    this.clear();
    process.kill(process.pid, 'SIGINT');
  };
}
