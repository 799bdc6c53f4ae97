import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { stampOf } from '../../io/parts';
import type { Condition } from '../../model/condition';
import type { Progress } from '../../model/engine-api';
import type { ColumnSummary } from '../../model/input';
import { UserError } from '../../model/message';
import { inputPaths } from '../../model/options/table';
import type { SettingsPatch } from '../../model/panel-api';
import type { FileSettings } from '../../model/project';
import type { Rules } from '../../model/rules';
import { keepingPins } from '../../project/pins';
import { review, withDismissals } from '../../project/review';
import { auditRequest, rulesRequest } from '../../project/requests';
import { EngineClient } from '../../worker/client';
import { auditAgain, type Audited } from './audited';
import { Runs, type RunHooks } from './runs';
import { SettingsEntry } from './settings-entry';

export type Work = 'audit' | 'rules';

/** How long the table stays in memory after the last call. */
const idleMs = { shown: 5 * 60_000, unseen: 2000 };

/** Everything that is known about one predictions file. The panel, the diagnostics and the lenses all read it. */
export class FileResults {
  readonly name: string;
  readonly engine: EngineClient;
  readonly saved: SettingsEntry;
  readonly changed = new vscode.EventEmitter<void>();
  readonly progressed = new vscode.EventEmitter<{ what: Work; progress: Progress }>();
  /** What the panel shows: `whole`, or the audit of the rows of `inside`. */
  readonly audit = this.runsOf<Audited>('audit');
  readonly rules = this.runsOf<Rules>('rules');
  settings: FileSettings = {};
  inside: Condition[] = [];
  columns: ColumnSummary[] = [];

  /** The audit of all rows, unless the last attempt failed. */
  whole?: Audited;
  /** Outlives a failure, so that a file that was deleted and written again is compared with what it held before. */
  private earlier: { whole?: Audited; inside?: Audited } = {};
  private wantsRules = false;
  private shown = false;
  private refreshing = Promise.resolve();

  constructor(
    readonly path: string,
    workerPath: string,
  ) {
    this.name = basename(path);
    this.saved = new SettingsEntry(path);
    this.engine = new EngineClient(workerPath, () => (this.shown ? idleMs.shown : idleMs.unseen));
  }

  /** Whether a panel is open on this file. */
  get isShown(): boolean {
    return this.shown;
  }

  set isShown(shown: boolean) {
    this.shown = shown;
    this.engine.restartIdleTimer();
    if (!shown) this.inside = [];
  }

  get isRunning(): boolean {
    return [this.audit, this.rules].some(({ state }) => state.status === 'running');
  }

  get watchedPaths(): string[] {
    return [...inputPaths(this.path, this.settings), this.saved.path];
  }

  /**
   * Starts whatever is out of date with the files and the settings, and resolves once it has started.
   * `asked` is work that the user asks for: it runs even where it was cancelled or failed.
   */
  refresh(asked?: Work): Promise<void> {
    // In turn, so that settings that were read earlier never start a later run.
    return (this.refreshing = this.refreshing.then(() => this.startOutdated(asked)));
  }

  /** Refreshes, and waits for the end of the work that was asked for, or else of all work. */
  async complete(asked?: Work): Promise<void> {
    await this.refresh(asked);
    await Promise.all((asked ? [this[asked]] : [this.audit, this.rules]).map((runs) => runs.finished()));
  }

  async changeSettings(patchOf: (settings: FileSettings) => SettingsPatch): Promise<void> {
    await this.saved.update((settings) => keepingPins(settings, patchOf(settings)));
    await this.refresh();
  }

  /** Whether `whole` still answers the saved options on the files as they are. It reads no table. */
  async isAuditCurrent(): Promise<boolean> {
    const { whole } = this;
    const settings = await this.saved.load().catch(() => undefined);
    if (!whole || !settings || !isDeepStrictEqual(auditRequest(this.path, settings), whole.request)) return false;
    return whole.stamp === (await stampOf(inputPaths(this.path, whole.request.options)));
  }

  cancel(): void {
    this.audit.cancel();
    this.rules.cancel();
  }

  /** Drops what is shown, for results that are out of date and will not be made again unasked. */
  forget(): void {
    this.whole = undefined;
    this.wantsRules = false;
    this.audit.reset();
    this.rules.reset();
  }

  dispose(): void {
    this.cancel();
    this.engine.release();
    this.changed.dispose();
    this.progressed.dispose();
  }

  private async startOutdated(asked?: Work): Promise<void> {
    if (asked === 'rules') this.wantsRules = true;
    if (asked && !['running', 'done'].includes(this[asked].state.status)) this[asked].key = undefined;
    if (!this.earlier.whole) this.engine.start();
    try {
      const settings = await this.saved.load();
      const stamp = await stampOf(inputPaths(this.path, settings));
      this.settings = settings;
      this.startAudit(settings, stamp);
      if (this.wantsRules) this.startRules(settings, stamp);
      this.changed.fire();
    } catch (error) {
      this.whole = undefined;
      this.audit.start(undefined, () => Promise.reject(error));
      if (this.wantsRules) this.rules.start(undefined, () => Promise.reject(error));
    }
  }

  private startAudit(settings: FileSettings, stamp: string): void {
    const { inside } = this;
    const { file, options } = auditRequest(this.path, settings);
    const key = JSON.stringify([options, stamp, inside, settings.pins, settings.dismissed]);
    this.audit.start(key, async (hooks) => {
      const whole = await this.auditAllRows({ request: { file, options }, stamp }, settings, hooks);
      if (inside.length === 0) return whole;
      const request = { file, options: { ...options, where: [...whole.audit.scope, ...inside] } };
      this.earlier.inside = await auditAgain(this.engine, { request, stamp }, this.earlier.inside, hooks);
      const audit = await withDismissals(
        this.engine.api({ signal: hooks.signal }),
        request,
        this.earlier.inside.audit,
        settings,
      );
      // A pin's limit is about the whole file.
      return { ...this.earlier.inside, audit: { ...audit, pins: whole.audit.pins } };
    });
  }

  private async auditAllRows(
    wanted: Pick<Audited, 'request' | 'stamp'>,
    settings: FileSettings,
    hooks: RunHooks<Audited>,
  ): Promise<Audited> {
    const { signal } = hooks;
    const api = this.engine.api({ signal });
    const preview = this.inside.length === 0 ? hooks.preview : (): void => undefined;
    try {
      const audited = await auditAgain(this.engine, wanted, this.earlier.whole, { ...hooks, preview });
      signal.throwIfAborted();
      this.earlier.whole = audited;
      const whole = { ...audited, audit: await review(api, audited.request, audited.audit, settings) };
      signal.throwIfAborted();

      this.columns = whole.audit.columns;
      return (this.whole = whole);
    } catch (error) {
      if (!signal.aborted) this.whole = undefined;
      if (error instanceof UserError && this.shown) {
        this.columns = await api.columns(wanted.request).catch(() => []);
      }
      throw error;
    }
  }

  private startRules(settings: FileSettings, stamp: string): void {
    const request = rulesRequest(this.path, settings);
    const key = JSON.stringify([request, stamp]);
    this.rules.start(key, (hooks) => this.engine.api(hooks).rules(request));
  }

  private runsOf<Result>(what: Work): Runs<Result> {
    return new Runs(
      () => this.changed.fire(),
      (progress) => this.progressed.fire({ what, progress }),
    );
  }
}
