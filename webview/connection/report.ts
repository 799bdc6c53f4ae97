import { isComparison } from '../../src/model/audit';
import type { EmbeddedReport, PanelState, Run } from '../../src/model/panel-api';
import type { Connection } from './connection';

/** Gives the body the editor's theme classes, for which report-theme.css supplies the colours. */
function followSystemTheme(): void {
  const prefersDark = window.matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    document.body.className = `report ${prefersDark.matches ? 'vscode-dark' : 'vscode-light'}`;
  };
  prefersDark.addEventListener('change', apply);
  apply();
}

function runOf<Result>(result?: Result): Run<Result> {
  return { status: result ? 'done' : 'idle', result };
}

export function openReport(): Connection {
  followSystemTheme();
  const { fileName, audit, rules, details }: EmbeddedReport = JSON.parse(
    document.getElementById('report')?.textContent ?? '',
  );
  const state: PanelState = {
    file: { id: fileName, name: fileName },
    settings: audit?.options ?? {},
    scopes: [],
    columns: (audit ?? rules)?.columns ?? [],
    audit: runOf(audit),
    rules: runOf(rules),
    undoable: [],
    hasCode: false,
  };
  return {
    details,
    onState(listener) {
      listener(state);
      return () => {};
    },
    onProgress: () => () => {},
    savedView: { view: audit ? (isComparison(audit) ? 'compare' : 'findings') : 'rules' },
    saveView() {},
  };
}
