import * as vscode from 'vscode';
import type { HostApi, PanelState } from '../../model/panel-api';
import { toFailure, UserError } from '../../model/user-error';
import type { Audited } from '../results/audited';
import { dismiss, restore, setPinned, withInside } from '../results/choices';
import type { FileResults } from '../results/file-results';

/** What a panel can ask of the rest of the extension. */
export interface PanelActions {
  hasCode(results: FileResults): boolean;
  showInCode(results: FileResults): Promise<void>;
  compareModels(results: FileResults): Promise<void>;
  exportReport(results: FileResults): Promise<void>;
}

export function hostApi(results: FileResults, actions: PanelActions, state: () => PanelState): HostApi {
  const engine = results.engine.api();
  const shown = (): Audited => required(results.audit.state.result);
  return rejectingWithFailures({
    state: async () => state(),
    changeSettings: (patch) => results.changeSettings(() => patch),
    auditInside(conditions) {
      results.inside = conditions.length === 0 ? [] : withInside(results, conditions);
      return results.refresh('audit');
    },
    run: (what) => results.refresh(what === 'rules' ? 'rules' : 'audit'),
    cancel: async () => results.cancel(),
    explain: (conditions) => engine.explain(shown().request, conditions),
    heatMap: (conditions, features) => engine.heatMap(shown().request, conditions, features),
    rows: (conditions, range) => engine.rows(shown().request, conditions, range),
    contributions: () => engine.contributions(shown().request),
    async copyCode(conditions, dialect, from) {
      const { filterCode } = await import('../../report/filter-code');
      const context = from === 'rules' ? required(results.rules.state.result).rules : shown().audit;
      const code = filterCode(conditions, dialect, context);
      await vscode.env.clipboard.writeText(code);
      return code;
    },
    setPinned: (conditions, pinned) => setPinned(results, conditions, pinned),
    setDismissed(finding, dismissed) {
      if (!dismissed) return restore(results, shown(), finding);
      const { audit } = shown();
      return dismiss(results, audit, finding, withInside(results, required(audit.findings[finding]).conditions));
    },
    showInCode: () => actions.showInCode(results),
    compareModels: () => actions.compareModels(results),
    exportReport: () => actions.exportReport(results),
  });
}

function required<Result>(result: Result | undefined): Result {
  if (result === undefined) throw new UserError('resultGone');
  return result;
}

/** An `Error` would cross the webview's border as `{}`. */
function rejectingWithFailures(api: HostApi): HostApi {
  const methods = Object.entries(api) as [string, (...args: unknown[]) => Promise<unknown>][];
  const guarded = methods.map(([name, method]) => [
    name,
    async (...args: unknown[]): Promise<unknown> => {
      try {
        return await method(...args);
      } catch (error) {
        throw toFailure(error);
      }
    },
  ]);
  return Object.fromEntries(guarded) as HostApi;
}
