import { UserError } from '../model/user-error';
import type { ReportLocation } from '../report/content';
import { formatOfPath, type ReportFormat } from '../report/formats';
import type { TextStyle } from '../report/text';
import { checkDestination, writeReport } from '../report/write-report';
import { outputStyle, print, tell } from './terminal';

export interface OutputFlags {
  format?: string;
  out?: string;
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
