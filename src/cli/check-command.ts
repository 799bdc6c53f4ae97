import { stat } from 'node:fs/promises';
import { basename, dirname, relative, resolve } from 'node:path';
import type { Audit } from '../model/audit';
import { withoutPasswords } from '../model/database';
import type { EngineApi } from '../model/engine-api';
import { toFailure, UserError } from '../model/message';
import type { AuditOptions } from '../model/options/table';
import { settingsFileName, type Check, type FileCheck } from '../model/project';
import { describeCheck } from '../present/gate-blocks';
import { asKey, say, sayFailure } from '../present/say';
import { gateFailures } from '../project/gate';
import { foldersHolding } from '../project/paths';
import { gateRequest } from '../project/requests';
import { review } from '../project/review';
import type { SettingsDocument } from '../project/settings-document';
import { entryOf, fileOfKey, findListing, keyOfFile, namedFiles, readDocument } from '../project/settings-file';
import { checkFormats } from '../report/formats';
import { renderCheck } from '../report/render';
import { withheldAudit, withheldFailure } from '../report/withhold';
import { exitCodes, openDestination, sarifLocations, tell, tellTime, type OutputFlags } from './output';

async function openProject(place = '.'): Promise<SettingsDocument> {
  const folder = basename(place) === settingsFileName ? dirname(resolve(place)) : resolve(place);
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) throw new UserError('noFolder', [place]);
  const [root] = await foldersHolding(settingsFileName, folder);
  if (root === undefined) throw new UserError('noSettings', [folder]);
  return readDocument(root);
}

async function checkFile(
  engine: EngineApi,
  document: SettingsDocument,
  key: string,
  given: AuditOptions,
  { withValues }: OutputFlags,
): Promise<FileCheck | undefined> {
  const shown = withValues ? (whole: Audit): Audit => whole : withheldAudit;
  const [file, name] = [fileOfKey(document, key), withoutPasswords(key)];
  try {
    await keyOfFile(document, file);
    const { settings, unknownKeys } = entryOf(document, key);
    if (settings.check === false) return undefined;
    const root = dirname(document.path);
    const nearest = (await findListing(file, root))?.document ?? document;
    if (nearest.path !== document.path) throw new UserError('listedNearer', [relative(root, nearest.path)]);
    if (unknownKeys.length > 0) throw unknownKeys[0];
    const request = gateRequest(file, { ...settings, ...given });
    const audit = await review(engine, request, await engine.audit(request), settings);
    for (const notice of audit.notices) tell(`Note on ${key}: ${say(notice, asKey)}`);
    return { file: key, failures: await gateFailures(engine, request, audit, settings, shown), audit: shown(audit) };
  } catch (error) {
    tell(`blindspot: ${name}: ${sayFailure(toFailure(error), asKey)}`);
    const failure = withValues ? toFailure(error) : withheldFailure(toFailure(error));
    // A report may be shared, and should be the same on every machine.
    const params = failure.message.params.map((param) =>
      typeof param === 'string' ? param.replace(document.path, settingsFileName).replace(file, name) : param,
    );
    const message = sayFailure({ ...failure, message: { ...failure.message, params } }, asKey);
    return { file: name, failures: [{ kind: 'error', message }] };
  }
}

export async function checkCommand(
  place: string | undefined,
  flags: OutputFlags,
  given: AuditOptions,
  engine: EngineApi,
): Promise<number> {
  const document = await openProject(place);
  const { format, terminal, write } = await openDestination(flags, checkFormats, namedFiles(document));
  const files: FileCheck[] = [];
  for (const key of document.keys) {
    const check = await checkFile(engine, document, key, given, flags);
    if (check) files.push(check);
    else tell(`Skipped ${withoutPasswords(key)}, which has "check": false.`);
  }
  if (files.length === 0) throw new UserError('nothingToCheck', [document.path]);
  const report: Check = { version: 1, passed: files.every(({ failures }) => failures.length === 0), files };
  const locations = await sarifLocations(
    format,
    files.map(({ file }) => fileOfKey(document, file)),
  );
  await write(renderCheck(format, report, { locations, terminal }));
  tellTime(describeCheck(report));
  if (files.some(({ audit }) => !audit)) return exitCodes.badInput;
  return report.passed ? exitCodes.done : exitCodes.gateFailed;
}
