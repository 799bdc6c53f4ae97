import { basename, relative, resolve } from 'node:path';
import type { Provenance } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { pickOptions } from '../model/options/option';
import { auditOptions, inputPaths, rulesOptions, type AuditOptions, type RulesOptions } from '../model/options/table';
import { UserError } from '../model/user-error';
import { formatRows } from '../present/numbers';
import { say } from '../present/say';
import { dismissedFindings } from '../project/dismissals';
import { gateRequest, judgeAudit } from '../project/gate';
import { rulesOptionsOf } from '../project/settings-file';
import type { ReportContent } from '../report/content';
import { reportFormats, type ReportFormat } from '../report/formats';
import { flagsOf, parseFlags, splitLists, type Flag, type GivenFlags } from './flags';
import { exitCodes, openDestination, sarifLocations, tellTime, type Destination, type OutputFlags } from './output';
import { noSettings, savedSettings, type SavedEntry } from './saved-settings';
import { tell } from './terminal';

export const auditFlags = flagsOf(auditOptions);
export const rulesFlags = flagsOf(rulesOptions).filter(({ key }) => key !== 'baselineFile');

export interface FileFlags extends OutputFlags {
  settings?: boolean;
  withRows?: boolean;
  failOnFindings?: boolean;
}

/** What a command needs from the process. */
export interface Runtime {
  engine: EngineApi;
  bundleFolder: string;
}

interface Job<Options> {
  file: string;
  saved: SavedEntry;
  /** The options that the flags gave. */
  given: Options;
  output: Destination<ReportFormat>;
}

async function prepare<Options>(
  path: string,
  flags: FileFlags,
  known: readonly Flag[],
  { engine }: Runtime,
): Promise<Job<Options>> {
  const file = resolve(path);
  const values = parseFlags(known, flags as GivenFlags);
  const saved = flags.settings === false ? noSettings : await savedSettings(file);
  const options = pickOptions(auditOptions, { ...saved.settings, ...values });
  const inputs = [...inputPaths(file, options), ...(saved.namedFiles ?? [])];
  const output = await openDestination(flags, Object.keys(reportFormats) as ReportFormat[], inputs);
  if (flags.withRows && output.format !== 'html') throw new UserError('rowsNeedHtml');
  const columnNames = async (): Promise<string[]> => (await engine.columns({ file, options })).map(({ name }) => name);
  return { file, saved, output, given: (await splitLists(values, columnNames)) as Options };
}

async function deliver(
  { file, saved, output }: Job<unknown>,
  result: Provenance,
  content: Omit<ReportContent, 'fileName'>,
  host: Runtime & { request: AuditRequest; withRows?: boolean },
): Promise<void> {
  const { exportReport } = await import('../report/render');
  const [location] = await sarifLocations(output.format, [file]);
  const report = { ...content, fileName: basename(file), location };
  const pieces = await exportReport(output.format, report, { ...host, terminal: output.terminal });
  if (saved.path) tell(`Using the settings in ${relative('', saved.path)}.`);
  for (const notice of [...saved.unknownKeys.map(({ failure }) => failure.message), ...result.notices])
    tell(`Note: ${say(notice)}`);
  await output.write(pieces);
}

/** Loads the report's code while the worker is busy. */
async function whileLoadingReports<Result>(work: Promise<Result>): Promise<Result> {
  setImmediate(() => void import('../report/render'));
  return work;
}

function gatedRequest({ file, saved, given }: Job<AuditOptions>): AuditRequest {
  if (saved.unknownKeys.length > 0) throw saved.unknownKeys[0];
  if (given.findings === false || given.direction === 'better') throw new UserError('gateOfOtherSearch');
  return gateRequest(file, { ...saved.settings, findings: undefined, ...given });
}

export async function auditCommand(path: string, flags: FileFlags, runtime: Runtime): Promise<number> {
  const { engine } = runtime;
  const job = await prepare<AuditOptions>(path, flags, auditFlags, runtime);
  const { settings } = job.saved;
  const request = flags.failOnFindings
    ? gatedRequest(job)
    : { file: job.file, options: pickOptions(auditOptions, { ...settings, ...job.given }) };
  const audit = await whileLoadingReports(engine.audit(request));
  const verdict = flags.failOnFindings ? await judgeAudit(engine, request, audit, settings) : undefined;
  const dismissed = verdict?.dismissed ?? [...(await dismissedFindings(engine, request, audit, settings)).keys()];
  const gate = verdict && { failures: verdict.failures, pins: verdict.pins };
  await deliver(job, audit, { audit, dismissed, gate }, { ...runtime, request, withRows: flags.withRows });
  tellTime(`Audited ${formatRows(audit.rows)}`);
  if (!gate?.failures.length) return exitCodes.done;
  const more = gate.failures.length > 1 ? ` (and ${gate.failures.length - 1} more)` : '';
  tell(`The gate failed: ${gate.failures[0].message}${more}`);
  return exitCodes.gateFailed;
}

export async function rulesCommand(path: string, flags: FileFlags, runtime: Runtime): Promise<number> {
  const job = await prepare<RulesOptions>(path, flags, rulesFlags, runtime);
  const { settings } = job.saved;
  const options = rulesOptionsOf({ ...settings, ...job.given, rules: { ...settings.rules, ...job.given } });
  const request = { file: job.file, options };
  const rules = await whileLoadingReports(runtime.engine.rules(request));
  await deliver(job, rules, { rules }, { ...runtime, request });
  tellTime(`Mined ${formatRows(rules.rows)}`);
  return exitCodes.done;
}
