import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { stampOf } from '../../io/parts';
import { withInside, type Condition } from '../../model/condition';
import { isAddress, isServerFailure, tableName } from '../../model/database';
import type { Progress } from '../../model/engine-api';
import type { ColumnSummary } from '../../model/input';
import { Cancelled, UserError, type Failure } from '../../model/message';
import { inputPaths } from '../../model/options/table';
import type { SettingsPatch, Work } from '../../model/panel-api';
import type { FileSettings } from '../../model/project';
import type { Rules } from '../../model/rules';
import { givingWay, inverseOf, withoutIdleKey } from '../../project/patches';
import { keepingPins, watchPins } from '../../project/pins';
import { review, withDismissals } from '../../project/review';
import { auditRequest, rulesRequest } from '../../project/requests';
import { hiddenWeaknesses, openWeaknesses } from '../../project/weaknesses';
import { EngineClient } from '../../worker/client';
import { auditAgain, type Audited } from './audited';
import { Runs, type RunHooks } from './runs';
import { SettingsEntry } from './settings-entry';

/** A choice that has given no result yet. */
interface Pending {
  what: Work;
  /** Takes back what it changed in the settings, so it has the same keys. */
  inverse?: SettingsPatch;
  /** The settings as it left them. */
  settings?: FileSettings;
  /** The scopes before it. */
  scopes?: Condition[][];
}

/** How long the table stays in memory after the last call. */
const idleMs = { shown: 5 * 60_000, unseen: 2000 };

/** Everything that is known about one predictions file. The panel, the diagnostics and the lenses all read it. */
export class FileResults {
  readonly engine: EngineClient;
  readonly saved: SettingsEntry;
  readonly changed = new vscode.EventEmitter<void>();
  readonly progressed = new vscode.EventEmitter<{ what: Work; progress: Progress }>();
  /** What the panel shows: `whole`, or the audit of the rows of `inside`. */
  readonly audit = this.runsOf<Audited>('audit');
  /** Of all rows. */
  readonly rules = this.runsOf<Rules>('rules');
  settings: FileSettings = {};
  columns: ColumnSummary[] = [];

  /** The audit of all rows, unless the last attempt failed. */
  whole?: Audited;
  /** Outlives a failure, so that a file that was deleted and written again is compared with what it held before. */
  readonly earlier: { whole?: Audited; inside?: Audited } = {};
  private readonly rulesInside = this.runsOf<Rules>('rules');
  private trail: Condition[][] = [];
  private pending: Pending[] = [];
  private shown = false;
  private refreshing = Promise.resolve();

  constructor(
    readonly path: string,
    workerPath: string,
  ) {
    this.saved = new SettingsEntry(path);
    this.engine = new EngineClient(workerPath, () => (this.shown ? idleMs.shown : idleMs.unseen));
  }

  get name(): string {
    return isAddress(this.path) ? tableName(this.path, this.settings) : basename(this.path);
  }

  /** Whether a panel is open on this file. */
  get isShown(): boolean {
    return this.shown;
  }

  set isShown(shown: boolean) {
    this.shown = shown;
    this.engine.restartIdleTimer();
    if (shown) return;
    this.scopes = [];
    this.pending = [];
  }

  /** The subgroups that the panel has gone into, the widest first. */
  get scopes(): Condition[][] {
    return this.trail;
  }

  /** What was shown is dropped at once, so that no figure ever stands under another scope's name. */
  set scopes(scopes: Condition[][]) {
    if (isDeepStrictEqual(scopes, this.trail)) return;
    this.trail = scopes;
    this.audit.reset();
    this.rulesInside.reset();
  }

  /** The scopes as conditions on the whole file. */
  get inside(): Condition[] {
    return this.trail.reduce(withInside, []);
  }

  /** The runs that the panel shows. */
  get runs(): { audit: Runs<Audited>; rules: Runs<Rules> } {
    return { audit: this.audit, rules: this.trail.length > 0 ? this.rulesInside : this.rules };
  }

  get undoable(): Work[] {
    return this.pending.map(({ what }) => what);
  }

  get isRunning(): boolean {
    return this.allRuns.some(({ state }) => state.status === 'running');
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
    await Promise.all((asked ? [this.runs[asked]] : this.allRuns).map((runs) => runs.finished()));
  }

  async changeSettings(patchOf: (settings: FileSettings) => SettingsPatch): Promise<void> {
    const inverse = await this.save(patchOf).catch((error: unknown) => this.refuse(error));
    await this.startChoice({ what: 'rules' in inverse ? 'rules' : 'audit', inverse });
  }

  async changeScopes(scopes: Condition[][]): Promise<void> {
    const before = this.scopes;
    this.scopes = scopes;
    await this.startChoice({ what: 'audit', scopes: before });
  }

  async undo(what: Work): Promise<void> {
    const last = this.pending.findLast((choice) => choice.what === what);
    this.pending = this.pending.filter((choice) => choice !== last);
    const { inverse, scopes } = last ?? {};
    if (inverse) await this.save(() => inverse);
    if (scopes) this.scopes = scopes;
    await this.refresh(what);
  }

  /** Whether `whole` still answers the saved options on the files as they are. It reads no table. */
  async isAuditCurrent(): Promise<boolean> {
    const { whole } = this;
    const settings = await this.saved.load().catch(() => undefined);
    if (!whole || !settings || !isDeepStrictEqual(auditRequest(this.path, settings), whole.request)) return false;
    return whole.stamp === (await stampOf(inputPaths(this.path, whole.request.options)));
  }

  cancel(): void {
    for (const runs of this.allRuns) runs.cancel();
  }

  /** Drops what is shown, for results that are out of date and will not be made again unasked. */
  forget(): void {
    this.whole = undefined;
    for (const runs of this.allRuns) runs.reset();
  }

  /** Also drops the rows that were fetched from a database. */
  async forgetTable(): Promise<void> {
    this.forget();
    this.earlier.whole = this.earlier.inside = undefined;
    await this.engine.leaveServer();
    this.engine.release();
  }

  dispose(): void {
    this.cancel();
    this.engine.release();
    this.changed.dispose();
    this.progressed.dispose();
  }

  private get allRuns(): (Runs<Audited> | Runs<Rules>)[] {
    return [this.audit, this.rules, this.rulesInside];
  }

  /** Returns the patch that takes it back. */
  private async save(patchOf: (settings: FileSettings) => SettingsPatch): Promise<SettingsPatch> {
    let inverse: SettingsPatch = {};
    await this.saved.update((settings) => {
      const patch = withoutIdleKey(settings, patchOf(settings));
      inverse = inverseOf(settings, patch);
      return keepingPins(settings, patch);
    });
    return inverse;
  }

  /** The panel shows unreadable settings as a failed run, which ends when they are mended. A message would stay. */
  private async refuse(error: unknown): Promise<never> {
    const areReadable = await this.saved.load().then(
      () => true,
      () => false,
    );
    if (areReadable || !this.shown) throw error;
    await this.refresh();
    throw new Cancelled();
  }

  /** A choice asks for its result, so it also starts a run that was cancelled under the same settings. */
  private async startChoice(choice: Pending): Promise<void> {
    await this.refresh(choice.what);
    if (this.runs[choice.what].state.status !== 'done') this.pending.push({ ...choice, settings: this.settings });
    this.changed.fire();
  }

  /** Drops an earlier choice that the last one has made impossible, and runs again. One undo takes back both. */
  private async giveWay(failure: Failure): Promise<void> {
    const last = this.pending.findLast(({ what }) => what === 'audit');
    const patch = last?.inverse && givingWay(this.settings, last.inverse, failure);
    // What the user has typed into the file since is theirs to mend.
    if (!last || !patch || !isDeepStrictEqual(last.settings, this.settings)) return;
    last.inverse = { ...last.inverse, ...(await this.save(() => patch)) };
    await this.refresh('audit');
    last.settings = this.settings;
  }

  private async startOutdated(asked?: Work): Promise<void> {
    const runs = asked && this.runs[asked];
    if (runs && !['running', 'done'].includes(runs.state.status)) runs.key = undefined;
    // Rules that were asked for once are kept up to date. The marks show those of all rows.
    const wantedRules = (): Runs<Rules>[] =>
      [this.rulesInside, this.rules].filter((each) => each === runs || each.state.status !== 'idle');
    if (!this.earlier.whole) this.engine.start();
    try {
      const settings = await this.saved.load();
      const stamp = await stampOf(inputPaths(this.path, settings));
      this.settings = settings;
      this.startAudit(settings, stamp);
      for (const each of wantedRules()) this.startRules(each, settings, stamp);
      this.changed.fire();
    } catch (error) {
      this.whole = undefined;
      for (const each of [this.audit, ...wantedRules()]) each.start(undefined, () => Promise.reject<never>(error));
    }
  }

  private startAudit(settings: FileSettings, stamp: string): void {
    const { inside } = this;
    const { file, options } = auditRequest(this.path, settings);
    const key = JSON.stringify([options, stamp, inside, settings.pins, settings.dismissed]);
    this.audit.start(key, async (hooks) => {
      const whole = await this.auditAllRows({ request: { file, options }, stamp }, settings, hooks);
      if (inside.length === 0) return whole;
      const request = { file, options, inside };
      const audited = await auditAgain(this.engine, { request, stamp }, this.earlier.inside, hooks);
      this.earlier.inside = audited;
      const api = this.engine.api({ signal: hooks.signal });
      const audit = await withDismissals(api, request, audited.audit, settings);
      return { ...audited, audit: { ...audit, pins: await watchPins(api, request, audit, settings) } };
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
      const audit = await review(api, audited.request, audited.audit, settings);
      const hidden =
        openWeaknesses(audit).length > 0
          ? []
          : await hiddenWeaknesses(api, audited.request, audit, settings, { kept: audited });
      signal.throwIfAborted();

      this.columns = audit.columns;
      return (this.whole = { ...audited, audit, hidden });
    } catch (error) {
      // A new run aborts this one, whose failure is then never shown.
      if (error instanceof UserError && !signal.aborted) await this.giveWay(error.failure);
      if (signal.aborted) throw error;
      this.whole = undefined;
      if (error instanceof UserError && !isServerFailure(error) && this.shown) {
        this.columns = await api.columns(wanted.request).catch(() => []);
      }
      throw error;
    }
  }

  private startRules(runs: Runs<Rules>, settings: FileSettings, stamp: string): void {
    const request = { ...rulesRequest(this.path, settings), ...(runs === this.rulesInside && { inside: this.inside }) };
    runs.start(JSON.stringify([request, stamp]), (hooks) => this.engine.api(hooks).rules(request));
  }

  private runsOf<Result>(what: Work): Runs<Result> {
    return new Runs(
      () => {
        if (this.runs[what].state.status === 'done') this.pending = this.pending.filter((each) => each.what !== what);
        this.changed.fire();
      },
      (progress) => this.progressed.fire({ what, progress }),
    );
  }
}
