import { withoutPasswords } from '../model/database';
import type { Progress } from '../model/engine-api';
import { message, UserError } from '../model/message';
import { say } from '../present/say';
import type { ReportLocation } from '../report/content';
import { formatOfPath, type ReportFormat } from '../report/formats';
import type { TextStyle } from '../report/text';
import { visible } from '../model/visible-text';
import { checkDestination, inBatches, writeReport } from '../report/write-report';

const widestText = 120;
const barLength = 24;
/** Work that ends sooner shows no bar. */
const quietMs = 300;
const redrawMs = 80;

const isInteractive = (stream: NodeJS.WriteStream): boolean => Boolean(stream.isTTY) && process.env.TERM !== 'dumb';

function outputStyle(): TextStyle {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const wantsColour = FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : isInteractive(process.stdout);
  return {
    hasColour: wantsColour && !NO_COLOR,
    width: process.stdout.isTTY ? Math.min(widestText, process.stdout.columns || 80) : Infinity,
  };
}

/** A message may quote the user's file. */
export function tell(message: string): void {
  process.stderr.write(`${visible(message.replace(/\S+:\/\/\S+/g, withoutPasswords))}\n`);
}

/** Stops quietly where the reader has gone, as `head` does. */
async function print(pieces: Iterable<string>): Promise<void> {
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

export interface OutputFlags {
  format?: string;
  out?: string;
  withValues?: boolean;
}

interface Destination<Format> {
  format: Format;
  terminal?: TextStyle;
  write(pieces: Iterable<string>): Promise<void>;
}

export const exitCodes = { done: 0, gateFailed: 1, badInput: 2, fault: 3 } as const;

/** Refuses a bad format or destination before any work is done. */
export async function openDestination<Format extends ReportFormat>(
  { format: given, out }: OutputFlags,
  formats: readonly Format[],
  inputs: readonly string[],
): Promise<Destination<Format>> {
  const wanted = given ?? formatOfPath(out ?? '') ?? 'text';
  const format = formats.find((candidate) => candidate === wanted);
  if (!format) throw new UserError('badFlag', ['--format', wanted, `one of ${formats.join(', ')}`]);
  if (out === undefined || out === '-') return { format, terminal: outputStyle(), write: print };
  await checkDestination(out, inputs);
  return {
    format,
    async write(pieces) {
      await writeReport(out, pieces, inputs);
      tell(`Wrote ${out}`);
    },
  };
}

/** Only SARIF needs the project's code to be searched. */
export async function sarifLocations(format: ReportFormat, files: readonly string[]): Promise<ReportLocation[]> {
  return format === 'sarif' ? (await import('./code-location')).locationsOf(files) : [];
}

export function tellTime(what: string): void {
  tell(`${what} (${process.uptime().toFixed(2)} s).`);
}
