import { dirname, join, relative } from 'node:path';
import type { TableChoice } from '../model/database';
import type { EngineApi } from '../model/engine-api';
import { UserError } from '../model/message';
import { settingsFileName } from '../model/project';
import { counted } from '../present/numbers';
import { dismissalSentence } from '../present/review-blocks';
import { failingFindings, withFindingsDismissed } from '../project/dismissing';
import { gateFailures } from '../project/gate';
import { foldersHolding } from '../project/paths';
import { gateRequest } from '../project/requests';
import { review } from '../project/review';
import { entryOf, findListing, updateFileSettings } from '../project/settings-file';
import { inputOf } from '../project/tables';
import { hiddenWeaknesses, otherWeaknesses } from '../project/weaknesses';
import { withheldAudit } from '../report/withhold';
import { exitCodes, tell } from './output';

export interface DismissFlags extends TableChoice {
  all?: boolean;
  reason?: string;
}

function indexOf(number: string, count: number): number {
  if (!/^[1-9]\d*$/.test(number) || Number(number) > count) throw new UserError('noSuchFinding', [number, count]);
  return Number(number) - 1;
}

export async function dismissCommand(
  path: string,
  numbers: readonly string[],
  { all = false, reason, table, sql }: DismissFlags,
  engine: EngineApi,
): Promise<number> {
  if (all === numbers.length > 0) throw new UserError('dismissWhat');
  const here = process.cwd();
  const file = await inputOf(path, { table, sql }, here);
  const listing = await findListing(file, here);
  const [root = here] = listing ? [dirname(listing.document.path)] : await foldersHolding(settingsFileName, here);
  const { settings, unknownKeys } = listing
    ? entryOf(listing.document, listing.key)
    : { settings: {}, unknownKeys: [] };
  if (unknownKeys.length > 0) throw unknownKeys[0];
  if (!all && settings.direction === 'better') throw new UserError('dismissStrengths');
  const request = gateRequest(file, { table, sql, ...settings });
  const found = await engine.audit(request);
  const audit = await review(engine, request, found, settings);
  const chosen = all ? failingFindings(audit) : numbers.map((number) => indexOf(number, audit.findings.length));
  const others = all ? otherWeaknesses(audit).map(({ dismissal }) => ({ ...dismissal, reason })) : [];
  const dismissed = [...withFindingsDismissed(audit, [...new Set(chosen)], reason), ...others];
  const hidden = all ? await hiddenWeaknesses(engine, request, found, { ...settings, dismissed }) : [];
  dismissed.push(...hidden.map(({ dismissal }) => ({ ...dismissal, reason })));
  const isNeeded = chosen.length + others.length + hidden.length > 0;
  const saved = isNeeded ? await updateFileSettings(root, file, () => ({ table, sql, dismissed })) : settings;

  const after = await review(engine, request, found, saved);
  const shown = withheldAudit(after);
  for (const result of shown.dismissals ?? []) tell(dismissalSentence(result, shown));
  tell(
    isNeeded
      ? `${relative('', join(root, settingsFileName))} has ${counted(dismissed.length, 'dismissal')} for ${path}.`
      : 'There is nothing to dismiss.',
  );
  for (const { message } of await gateFailures(engine, request, after, saved, withheldAudit))
    tell(`The gate still fails: ${message}`);
  return exitCodes.done;
}
