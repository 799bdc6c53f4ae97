import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { withInside, type Condition } from '../../src/model/condition';
import type { HostApi, PanelState, SettingsPatch } from '../../src/model/panel-api';
import type { Voice } from '../../src/present/say';
import type { Connection } from '../connection/connection';
import type { ViewState } from './view-state';

export interface Panel {
  state: PanelState;
  connection: Connection;
  /** False in a report. */
  isLive: boolean;
  /** How messages name an option: by its control, or in a report by its flag. */
  voice: Voice;
  view: ViewState;
  changeView(patch: Partial<ViewState>): void;
  /** Asks the editor for something, and shows the message where that fails. */
  act(action: (host: HostApi) => Promise<unknown>): void;
  changeSettings(patch: SettingsPatch): void;
}

/** Whether the shown audit is the previous one. A running audit's own ranked list has no summary yet. */
export function isOutdated({ audit: { status, result } }: PanelState): boolean {
  return status === 'running' && Boolean(result?.summary);
}

/** The rows that are audited, as conditions on the whole file. */
export const insideOf = ({ scopes }: PanelState): Condition[] => scopes.reduce(withInside, []);

export const PanelContext = createContext<Panel | undefined>(undefined);

export function usePanel(): Panel {
  const panel = useContext(PanelContext);
  if (!panel) throw new Error('A view was drawn outside the panel.');
  return panel;
}
