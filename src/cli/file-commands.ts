import { basename, relative } from 'node:path';
import type { Audit, Provenance } from '../model/audit';
import { isAddress, tableName } from '../model/database';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { UserError } from '../model/message';
import { auditOptions, inputPaths, rulesOptions, type AuditOptions, type RulesOptions } from '../model/options/table';
import { formatRows } from '../present/numbers';
import { say } from '../present/say';
import { gateFailures } from '../project/gate';
import { auditRequest, gateRequest, rulesRequest } from '../project/requests';
import { review } from '../project/review';
import type { Entry } from '../project/settings-document';
import { entryOf, findListing, namedFiles } from '../project/settings-file';
import { inputOf } from '../project/tables';
import type { ReportContent } from '../report/content';
import { allFormats } from '../report/formats';
import { withheldAudit } from '../report/withhold';
import { flagsOf, parseFlags, splitLists, type Flag, type GivenFlags } from './flags';
import { exitCodes, openDestination, sarifLocations, tell, tellTime, type OutputFlags } from './output';

export const auditFlags = flagsOf(auditOptions);
export const rulesFlags = flagsOf(rulesOptions).filter(({ key }) => key !== 'baselineFile' && key !== 'reference');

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

/** What `audit` and `rules` share, from the flags to the written report. */
interface Job<Options> extends Entry {
  file: string;
  /** The options that the flags gave. */
  given: Options;
  deliver(request: AuditRequest, result: Provenance, content: Omit<ReportContent, 'fileName'>): Promise<void>;
}

async function prepare<Options>(
  path: string,
  flags: FileFlags,
  known: readonly Flag[],
  { engine, bundleFolder }: Runtime,
): Promise<Job<Options>> {
  const { withRows, withValues } = flags;
  const values = parseFlags(known, flags as GivenFlags);
  const file = await inputOf(path, values, flags.settings === false ? undefined : process.cwd());
  const listing = flags.settings === false ? undefined : await findListing(file, process.cwd());
  const { settings, unknownKeys } = listing
    ? entryOf(listing.document, listing.key)
    : { settings: {}, unknownKeys: [] };
  const reading = auditRequest(file, { ...settings, ...values });
  const inputs = [...inputPaths(file, reading.options), ...(listing ? namedFiles(listing.document) : [])];
  const { format, terminal, write } = await openDestination(flags, allFormats, inputs);
  if (withRows && format !== 'html') throw new UserError('rowsNeedHtml');
  const columnNames = async (): Promise<string[]> => (await engine.columns(reading)).map(({ name }) => name);
  const given = (await splitLists(known, values, columnNames)) as Options;
  // The report's code loads while the worker is busy.
  setImmediate(() => void import('../report/render'));

  const deliver: Job<Options>['deliver'] = async (request, result, content) => {
    const { exportReport } = await import('../report/render');
    const [location] = await sarifLocations(format, [file]);
    const report = {
      ...content,
      fileName: isAddress(file) ? tableName(file, request.options) : basename(file),
      location,
    };
    const pieces = await exportReport(format, report, {
      engine,
      bundleFolder,
      request,
      withRows,
      withValues,
      terminal,
    });
    if (listing) tell(`Using the settings in ${relative('', listing.document.path)}.`);
    for (const notice of [...unknownKeys.map(({ failure }) => failure.message), ...result.notices])
      tell(`Note: ${say(notice)}`);
    await write(pieces);
  };
  return { file, settings, unknownKeys, given, deliver };
}

function gatedRequest({ file, settings, unknownKeys, given }: Job<AuditOptions>): AuditRequest {
  if (unknownKeys.length > 0) throw unknownKeys[0];
  if (given.findings === false || given.direction === 'better') throw new UserError('gateOfOtherSearch');
  return gateRequest(file, { ...settings, findings: undefined, ...given });
}

export async function auditCommand(path: string, flags: FileFlags, runtime: Runtime): Promise<number> {
  const { engine } = runtime;
  const job = await prepare<AuditOptions>(path, flags, auditFlags, runtime);
  const { file, settings, given, deliver } = job;
  const isGated = flags.failOnFindings || given.failOn !== undefined;
  const request = isGated ? gatedRequest(job) : auditRequest(file, { ...settings, ...given });
  const audit = await review(engine, request, await engine.audit(request), settings);
  const shown = flags.withValues || flags.withRows ? (whole: Audit): Audit => whole : withheldAudit;
  const failures = isGated ? await gateFailures(engine, request, audit, settings, shown) : undefined;
  await deliver(request, audit, { audit, failures });
  tellTime(`Audited ${formatRows(audit.rows)}`);
  if (!failures?.length) return exitCodes.done;
  const more = failures.length > 1 ? ` (and ${failures.length - 1} more)` : '';
  tell(`The gate failed: ${failures[0].message}${more}`);
  return exitCodes.gateFailed;
}

export async function rulesCommand(path: string, flags: FileFlags, runtime: Runtime): Promise<number> {
  const { file, settings, given, deliver } = await prepare<RulesOptions>(path, flags, rulesFlags, runtime);
  const request = rulesRequest(file, { ...settings, ...given, rules: { ...settings.rules, ...given } });
  const rules = await runtime.engine.rules(request);
  await deliver(request, rules, { rules });
  tellTime(`Mined ${formatRows(rules.rows)}`);
  return exitCodes.done;
}
