import { runAudit, withMissing, withOnsets, withUnlabelled, type AuditHooks } from '../engine/audit';
import { globalContributions } from '../engine/explain/contributions';
import { explainSubgroup } from '../engine/explain/explain';
import { heatMapOf } from '../engine/explain/heat-map';
import { rowPage, worstFirst } from '../engine/explain/rows';
import { axesOf } from '../engine/features/axes';
import { coveringDismissals, meanSavingOn } from '../engine/findings/cover';
import { sharesOf } from '../engine/findings/findings';
import { chooseMeasure, purposeOf } from '../engine/measures/choose-measure';
import { withChange } from '../engine/periods/compare-periods';
import { timelineOf } from '../engine/periods/timeline';
import type { Sampled } from '../engine/population/census';
import { gapsOnAllRows, onAllRows } from '../engine/population/on-all-rows';
import { coversOnAllRows, measureAll, sharesOnAllRows } from '../engine/population/subgroups';
import { termsOf } from '../engine/population/terms';
import { attempt } from '../engine/roles/assignment';
import { candidatesOf } from '../engine/roles/candidates';
import { identifyingFor } from '../engine/roles/columns/personal-words';
import { awaitsTruth, type Dataset } from '../engine/roles/dataset';
import { provenanceOf } from '../engine/roles/provenance';
import { checkWholeQueries } from '../engine/roles/rows/queries';
import { resolveDataset } from '../engine/roles/resolve';
import { gapViews, resolveView } from '../engine/roles/views';
import { mineRules } from '../engine/rules/mine';
import { growForest } from '../engine/search/forest';
import { studyOf, type Study } from '../engine/search/study';
import type { Tree } from '../engine/search/trees/tree';
import type { Input } from '../engine/table/input';
import { matchRows, rowsIfTheyFit, rowsInAny } from '../engine/table/match-rows';
import { summariseColumn } from '../engine/table/table';
import { cohortOf } from '../engine/table/where';
import { stampOf } from '../io/parts';
import { readInput } from '../io/read-input';
import { readTaxonomy } from '../io/taxonomy';
import type { Audit } from '../model/audit';
import type { Condition } from '../model/condition';
import { isAddress, parseAddress, type Login, type TableChoice } from '../model/database';
import type { AuditRequest, EngineApi, Request } from '../model/engine-api';
import { hasCode, UserError } from '../model/message';
import { pickOptions } from '../model/options/option';
import { inputPaths, optionsByStage, readingOptions, type RoleOptions } from '../model/options/table';
import type { Contrast } from '../model/subgroup';
import type { Team } from '../model/team';
import { DatabaseInput } from './database-input';
import { StageCache } from './stage-cache';

/** The options of a metric, which say nothing of missing predictions. */
const ofMissing = { metric: undefined, higherIsBetter: undefined, direction: undefined, criterion: undefined };

/** A column that is refused as empty may be so because its formulas were never calculated. */
const datasetOf: typeof resolveDataset = (input, ...rest) => {
  try {
    return resolveDataset(input, ...rest);
  } catch (error) {
    const cause = input.notices.find((notice) => hasCode(notice, 'uncalculated'));
    if (error instanceof UserError && cause && [cause.params[1]].flat().includes(error.failure.message.params[0]))
      error.failure = { kind: 'input', message: cause };
    throw error;
  }
};

function optionsOf<Options extends RoleOptions>({ options, inside }: Request<Options>, { table }: Input): Options {
  return inside ? { ...options, where: [...cohortOf(options.where, table), ...inside] } : options;
}

interface Prepared {
  readonly study: Study;
  readonly about: Parameters<typeof runAudit>[0];
  /** Where the study is of a sample of a database's table. */
  readonly sampled?: Sampled;
}

export interface EngineHooks extends AuditHooks {
  /** Asked before each connection to a database. Without it there is none. */
  readonly login?: (address: string, choice: TableChoice) => Promise<Login>;
}

export interface Engine extends EngineApi {
  /** Ends any connection. A later call makes another, if it needs one. */
  disconnect(): Promise<void>;
}

/** Answers requests, keeping each stage's last result. Calls must not overlap. */
export function createEngine(hooks: EngineHooks, team?: Team): Engine {
  const { report } = hooks;
  const cache = new StageCache();
  /** For the last view, so that it displaces nothing of the plain audit. */
  let viewCache = new StageCache();

  let database: { key: string; source: DatabaseInput } | undefined;
  /** What was measured on all rows of the database's table, by request and conditions. */
  const measured = new Map<string, Contrast>();

  async function databaseOf({ file, options }: AuditRequest): Promise<DatabaseInput> {
    const key = JSON.stringify([file, pickOptions(readingOptions, options), options.seed]);
    if (database?.key === key) return database.source;
    await database?.source.table.close();
    measured.clear();
    const login = (): Promise<Login> =>
      hooks.login?.(file, { table: options.table, sql: options.sql }) ??
      Promise.reject(new UserError('notAsked', [parseAddress(file).server, false]));
    database = { key, source: new DatabaseInput(file, options, { report, login }) };
    return database.source;
  }

  async function read(request: AuditRequest, purpose = purposeOf(request.options.metric)): Promise<Input> {
    const { file, options } = request;
    if (isAddress(file)) {
      const source = await databaseOf(request);
      const input = await source.sampleFor(optionsOf(request, await source.read()), purpose);
      return cache.get('reading', options, [file, input.files, input.sample?.unit], () => {
        viewCache = new StageCache();
        return input;
      });
    }
    const stamp = await stampOf(inputPaths(file, pickOptions(readingOptions, options)));
    return cache.get('reading', options, stamp, () => {
      viewCache = new StageCache();
      return readInput(file, options, report, team);
    });
  }

  const cacheOf = ({ view }: AuditRequest): StageCache => (view ? viewCache : cache);

  async function prepare(request: AuditRequest): Promise<Prepared> {
    const { view } = request;
    const input = await read(request);
    const options = optionsOf(request, input);
    const purpose = purposeOf(options.metric);
    // Which columns are features also rests on the options of the next stage.
    const more = [purpose, pickOptions(optionsByStage.features, options)];
    const plain = await cache.get('roles', options, more, () => {
      report({ stage: 'findingRoles' });
      return datasetOf(input, options, purpose);
    });
    const stages = cacheOf(request);
    const dataset = view
      ? await stages.get('roles', options, [more, view], () => resolveView(input, options, purpose, plain, view))
      : plain;
    const { taxonomy } = options;
    const stamp = taxonomy && (await stampOf([taxonomy]));
    const { axes, notices, files } = await stages.get('features', options, stamp, async () => {
      const given = taxonomy === undefined ? undefined : await readTaxonomy(taxonomy, report);
      return { ...axesOf(dataset, options, given?.taxonomy, report), files: input.files.concat(given?.file ?? []) };
    });
    const own = view === 'missing' || view === 'unlabelled' ? { ...options, ...ofMissing } : options;
    const chosen = await stages.get('measure', options, null, () => chooseMeasure(dataset, own));
    const provenance = provenanceOf({ ...input, files }, dataset, options, [...notices, ...chosen.notices]);
    return {
      study: studyOf(dataset, axes, chosen.measure, own, team),
      about: { metric: chosen.metric, ...provenance },
      sampled: database?.source.sampledBy(input),
    };
  }

  /** With the reference rows, where there are any. */
  async function withAllRows(request: AuditRequest): Promise<Study> {
    const { study } = await prepare(request);
    return study.dataset.reference ? (await prepare({ ...request, view: 'periods' })).study : study;
  }

  /** The views of the rows that lack a prediction or a truth. */
  async function* gapsOf(request: AuditRequest, plain: Dataset): AsyncGenerator<Prepared & Pick<AuditRequest, 'view'>> {
    for (const view of request.view ? [] : gapViews(await read(request), plain))
      yield { view, ...(await prepare({ ...request, view })) };
  }

  const grow = (study: Study, request: AuditRequest): Promise<Tree[]> =>
    cacheOf(request).get('trees', request.options, null, () => growForest(study, report));

  /** Measures those that are not known yet, in one pass. A sum with gaps filled in is written from the plain study. */
  async function measureOnAllRows(
    request: AuditRequest,
    subgroups: Condition[][],
  ): Promise<Awaited<ReturnType<EngineApi['measure']>>[]> {
    const plain = await prepare(request.view === 'filled' ? { ...request, view: undefined } : request);
    const sampled = plain.sampled as Sampled;
    let terms = termsOf(plain.study, sampled.input.table, request.view);
    if (terms.models.length === 0) terms = { ...terms, study: (await prepare(request)).study };
    const keyOf = (conditions: Condition[]): string => JSON.stringify([request, conditions]);
    const wanted = subgroups.filter((conditions) => !measured.has(keyOf(conditions)));
    if (wanted.length > 0)
      for (const contrast of await measureAll(terms, sampled, wanted))
        measured.set(keyOf(contrast.conditions), contrast);
    const metric = { ...plain.study.measure.metric, ...(terms.models.length === 0 && { isOfSample: true as const }) };
    return subgroups.map((conditions) => ({ metric, measured: measured.get(keyOf(conditions)) as Contrast }));
  }

  async function auditOnAllRows(
    request: AuditRequest,
    ofSample: Audit,
    study: Study,
    sampled: Sampled,
  ): Promise<Audit> {
    const counted = await onAllRows(ofSample, termsOf(study, sampled.input.table, request.view), sampled);
    let { audit } = counted;
    for (const view of request.view ? [] : (['unlabelled', 'missing'] as const)) {
      if (!audit[view] && !(view === 'missing' && counted.lacking > 0)) continue;
      const gaps = await prepare({ ...request, view });
      audit = await gapsOnAllRows(
        audit,
        view,
        gaps.about.metric,
        termsOf(gaps.study, sampled.input.table, view),
        sampled,
      );
    }
    return audit;
  }

  return {
    disconnect: async () => database?.source.table.close(),
    async audit(request) {
      const { study, about, sampled } = await prepare(request);
      // The figures of a sample are no result until all rows have been measured.
      const alone = runAudit(about, study, await grow(study, request), sampled ? { report } : hooks);
      const widest = await withAllRows(request);
      let audit = withOnsets(study.dataset.reference ? withChange(alone, study, widest, report) : alone, widest);
      const input = await read(request);
      const datasets = [study.dataset];
      for await (const { view, study: gaps, about } of gapsOf(request, study.dataset)) {
        audit = (view === 'missing' ? withMissing : withUnlabelled)(audit, gaps, about.metric, report);
        datasets.push(gaps.dataset);
      }
      if (sampled) audit = await auditOnAllRows(request, audit, study, sampled);
      return { ...audit, identifying: identifyingFor(audit, datasets, input.table) };
    },
    async rules(request) {
      const input = await read(request, 'rules');
      const options = optionsOf(request, input);
      const dataset = datasetOf(input, options, 'rules');
      const { notices, ...rules } = mineRules(dataset, options, report);
      const result = { ...provenanceOf(input, dataset, options, notices), ...rules };
      return { ...result, identifying: identifyingFor(result, [dataset], input.table) };
    },
    async columns(request) {
      const input = await (isAddress(request.file) ? (await databaseOf(request)).read() : read(request));
      return input.table.columns.map(summariseColumn);
    },
    async candidates(request) {
      const { dataset } = (await prepare(request)).study;
      return candidatesOf((await read(request)).table, dataset);
    },
    async explain(request, conditions) {
      const { study } = await prepare(request);
      const explanation = explainSubgroup(study, await grow(study, request), conditions);
      if (!study.dataset.table.columns.some(({ kind }) => kind === 'date')) return explanation;
      const { dataset, measure } = await withAllRows(request);
      return { ...explanation, timeline: timelineOf(dataset, measure, matchRows(dataset.table, conditions)) };
    },
    async heatMap(request, conditions, features) {
      const { dataset, measure } = (await prepare(request)).study;
      return heatMapOf(dataset, measure, conditions, features);
    },
    async rows(request, conditions, range) {
      const { dataset, measure } = (await prepare(request)).study;
      const order = await cache.get('rowOrder', {}, conditions, () =>
        worstFirst(dataset, measure, matchRows(dataset.table, conditions)),
      );
      return rowPage(dataset, measure, order, range, conditions);
    },
    async contributions(request) {
      const { study } = await prepare(request);
      return globalContributions(study, await grow(study, request), report);
    },
    async measure(request, conditions) {
      const {
        study: { dataset, measure },
        sampled,
      } = await prepare(request);
      if (awaitsTruth(dataset)) throw new UserError('noTruthYet');
      checkWholeQueries(
        dataset,
        conditions.map(({ column }) => column),
      );
      if (sampled) return (await measureOnAllRows(request, [conditions]))[0];
      return {
        metric: measure.metric,
        measured: { conditions, ...measure.contrast(matchRows(dataset.table, conditions)) },
      };
    },
    async foresee(request, subgroups) {
      if (!isAddress(request.file)) return;
      const { study, sampled } = await prepare(request);
      const fitting = subgroups.filter((conditions) => attempt(() => matchRows(study.dataset.table, conditions)));
      if (sampled) await measureOnAllRows(request, fitting);
    },
    async overlaps(request, left, right) {
      const { table } = (await prepare(request)).study.dataset;
      const [lefts, rights] = [left, right].map((side) => side.map((conditions) => rowsIfTheyFit(table, conditions)));
      return lefts.map((rows) => rights.map((other) => rows.jaccard(other)));
    },
    async cover(request, weaknesses, dismissals, chanceLevel) {
      const { study, sampled } = await prepare(request);
      const covers = coveringDismissals(study, weaknesses, dismissals, chanceLevel);
      return sampled ? coversOnAllRows(weaknesses, dismissals, covers) : covers;
    },
    async identifying(request, conditions) {
      const datasets = [(await prepare(request)).study.dataset];
      for await (const { study } of gapsOf(request, datasets[0])) datasets.push(study.dataset);
      return identifyingFor(conditions, datasets, (await read(request)).table);
    },
    async meanSaving(request, conditions) {
      const { study } = await prepare(request);
      return meanSavingOn(study, matchRows(study.dataset.table, conditions)) ?? null;
    },
    async shares(request, subgroups) {
      const { study, sampled } = await prepare(request);
      if (!sampled) return sharesOf(study, rowsInAny(study.dataset.table, subgroups));
      return sharesOnAllRows(termsOf(study, sampled.input.table, request.view), sampled, subgroups);
    },
  };
}
