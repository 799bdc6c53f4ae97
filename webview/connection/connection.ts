import type { Progress } from '../../src/model/engine-api';
import type { EmbeddedReport, HostApi, PanelState, Work } from '../../src/model/panel-api';
import type { ViewState } from '../state/view-state';

/** Returns the function that ends the subscription. */
type Subscribe<Arguments extends unknown[]> = (listener: (...args: Arguments) => void) => () => void;

/** Where the page gets its results: the editor, or the data inside an HTML report. */
export interface Connection {
  /** Absent in a report, which therefore leaves out every control that needs the table. */
  host?: HostApi;
  /** What a report has worked out beforehand. */
  details: EmbeddedReport['details'];
  onState: Subscribe<[PanelState]>;
  onProgress: Subscribe<[what: Work, progress: Progress]>;
  savedView: Partial<ViewState>;
  saveView(state: PanelState, view: ViewState): void;
}
