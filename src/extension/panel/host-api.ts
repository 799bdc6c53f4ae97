import * as vscode from 'vscode';
import { auditOf } from '../../model/audit';
import { withInside } from '../../model/condition';
import { isAddress } from '../../model/database';
import { toFailure, UserError } from '../../model/message';
import type { HostApi, PanelState } from '../../model/panel-api';
import { dismissalOf } from '../../model/project';
import type { Commands } from '../commands/commands';
import { chooseReference } from '../commands/compare-models';
import { showSite } from '../marks/notebook-edits';
import type { OpenCode } from '../marks/open-code';
import type { Audited } from '../results/audited';
import { dismiss, limitPin, pin, restore, unpin } from '../results/choices';
import type { FileResults } from '../results/file-results';

export function hostApi(results: FileResults, code: OpenCode, commands: Commands, state: () => PanelState): HostApi {
  const engine = results.engine.api();
  const shown = (): Audited => required(results.audit.state.result);
  return {
    state: async () => state(),
    changeSettings: (patch) => results.changeSettings(() => patch),
    auditInside: (conditions) => results.changeScopes([...results.scopes, conditions]),
    returnTo: (depth) => results.changeScopes(results.scopes.slice(0, depth)),
    undo: (what) => results.undo(what),
    run(asked) {
      const what = asked === 'rules' ? 'rules' : 'audit';
      return isAddress(results.path) ? commands.runOnTable(results, what) : results.refresh(what);
    },
    cancel: async () => results.cancel(),
    explain: (conditions) => engine.explain(shown().request, conditions),
    heatMap: (conditions, features) => engine.heatMap(shown().request, conditions, features),
    rows: (conditions, range) => engine.rows(shown().request, conditions, range),
    contributions: () => engine.contributions(shown().request),
    async copyCode(conditions, dialect, from) {
      const { filterCode } = await import('../../report/filter-code');
      const context =
        from === 'rules'
          ? required(results.runs.rules.state.result)
          : auditOf(
              { isMissing: from !== 'audit' || undefined, lacksTruth: from === 'unlabelled' || undefined },
              shown().audit,
            );
      const filter = filterCode(conditions, dialect, context);
      await vscode.env.clipboard.writeText(filter);
      return filter;
    },
    pin: (conditions) => pin(results, shown().audit, conditions),
    limitPin: (old, limit) => limitPin(results, old, limit ?? undefined),
    unpin: (old) => unpin(results, old),
    dismiss: (weakness) =>
      dismiss(
        results,
        dismissalOf(shown().audit, { ...weakness, conditions: withInside(results.inside, weakness.conditions) }),
      ),
    dismissHidden: (dismissal) => dismiss(results, dismissal),
    restore: (dismissal) => restore(results, dismissal),
    async showInCode() {
      const site = code.siteOf(results.path);
      if (site) await showSite(site);
    },
    chooseBaselineFile: () => commands.compareWithFile(results.path),
    chooseReference: async () => void (await chooseReference(results)),
    exportReport: () => commands.exportReport(results.path),
  };
}

function required<Result>(result: Result | undefined): Result {
  if (result === undefined) throw new UserError('resultGone');
  return result;
}

/** An `Error` would cross the webview's border as `{}`. */
export function rejectingWithFailure(
  method: (...args: unknown[]) => unknown,
): (...args: unknown[]) => Promise<unknown> {
  return async (...args) => {
    try {
      return await method(...args);
    } catch (error) {
      throw toFailure(error);
    }
  };
}
