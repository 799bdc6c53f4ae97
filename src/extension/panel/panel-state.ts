import { isDeepStrictEqual } from 'node:util';
import type { PanelState } from '../../model/panel-api';
import type { FileResults } from '../results/file-results';

export function panelState(results: FileResults, extras: Pick<PanelState, 'hasCode' | 'reveal'>): PanelState {
  const { path, name, settings, inside, columns, pinned } = results;
  const audit = results.audit.state;
  const rules = results.rules.state;

  return {
    file: { id: path, name },
    settings,
    inside,
    columns,
    // A panel always audits, so before the first run has started there is nothing for the user to start.
    audit: {
      ...audit,
      status: audit.status === 'idle' ? 'running' : audit.status,
      result: audit.result?.audit,
    },
    rules: { ...rules, result: rules.result?.rules },
    changes: audit.result?.changes,
    dismissed: [...(audit.result?.dismissed.keys() ?? [])],
    pinned: (settings.pins ?? []).map((pin) => {
      const measured = pinned.find((entry) => isDeepStrictEqual(entry.pin, pin));
      return measured?.contrast ?? null;
    }),
    ...extras,
  };
}
