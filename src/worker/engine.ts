import { runAudit, type AuditHooks } from '../engine/audit/audit';
import { treesOf } from '../engine/audit/conditions';
import { contrastOf, jaccard } from '../engine/audit/contrast';
import { provenanceOf, withoutPaths } from '../engine/audit/provenance';
import { axesOf, studyOf, type Axes, type Study } from '../engine/audit/study';
import { globalContributions } from '../engine/explain/contributions';
import { explainSubgroup } from '../engine/explain/explain';
import { heatMapOf } from '../engine/explain/heat-map';
import { rowPage, worstFirst } from '../engine/explain/rows';
import { metricNamed } from '../engine/measures/metric-table';
import type { Dataset } from '../engine/roles/dataset';
import { resolveDataset } from '../engine/roles/resolve';
import { mineRules } from '../engine/rules/mine';
import type { Team } from '../engine/search/team';
import type { Tree } from '../engine/search/trees/tree';
import type { Input } from '../engine/table/input';
import { matchRows } from '../engine/table/match-rows';
import { summariseColumn, type Table } from '../engine/table/table';
import { inputKey, readInput } from '../io/read-input';
import { readTaxonomy } from '../io/taxonomy';
import type { Condition } from '../model/condition';
import type { AuditRequest, EngineApi, Request } from '../model/engine-api';
import type { AuditOptions } from '../model/options';
import type { ReadingOptions } from '../model/options/reading';
import { UserError } from '../model/user-error';
import { LastValue } from './last-value';

interface Prepared {
  /** Changes whenever anything that the study rests on does. */
  readonly key: unknown;
  readonly input: Pick<Input, 'files' | 'notices'>;
  readonly study: Study;
}

/** Options that the roles and axes do not rest on, so that changing one reruns only the search. */
const searchOnly: readonly (keyof AuditOptions)[] = [
  'metric',
  'topK',
  'direction',
  'support',
  'treeSupport',
  'criterion',
  'search',
  'maxConditions',
  'top',
  'redundancy',
  'contributions',
  'findings',
  'effectFloor',
  'seed',
];

function maskIfItFits(table: Table, conditions: Condition[]): Uint8Array {
  try {
    return matchRows(table, conditions);
  } catch (error) {
    if (error instanceof UserError) return new Uint8Array(table.rowCount);
    throw error;
  }
}

/** Answers requests, keeping each stage's last result. Calls must not overlap. */
export function createEngine(hooks: AuditHooks, team?: Team): EngineApi {
  const { report } = hooks;
  const inputs = new LastValue<Input>();
  const datasets = new LastValue<{ dataset: Dataset; axes: Axes; files: Input['files'] }>();
  const studies = new LastValue<Study>();
  const trees = new LastValue<Tree[]>();
  const orderedRows = new LastValue<Uint32Array>();

  async function read({ file, options }: Request<ReadingOptions>): Promise<{ key: string; input: Input }> {
    const key = await inputKey(file, options);
    const input = await inputs.get(key, () => {
      for (const stage of [datasets, studies, trees, orderedRows]) stage.clear();
      return readInput(file, options, report);
    });
    return { key, input };
  }

  async function prepare(request: AuditRequest): Promise<Prepared> {
    const { options } = request;
    const { key: fileKey, input } = await read(request);
    const roleOptions = Object.entries(options).filter(([name]) => !searchOnly.includes(name as keyof AuditOptions));
    // Some metrics need no truth, or make a ranking of a regression.
    const metric = metricNamed(options.metric ?? '');
    const datasetKey = [
      fileKey,
      roleOptions,
      metric?.withoutTruth,
      metric?.isOfRank,
      options.taxonomy && (await inputKey(options.taxonomy, {})),
    ];
    const { dataset, axes, files } = await datasets.get(datasetKey, async () => {
      report({ stage: 'Working out the roles' });
      const resolved = resolveDataset(input, options, 'audit');
      const given = options.taxonomy === undefined ? undefined : await readTaxonomy(options.taxonomy, report);
      return {
        dataset: resolved,
        axes: axesOf(resolved, options, given?.taxonomy, report),
        files: given ? [...input.files, given.file] : input.files,
      };
    });
    const key = [datasetKey, options];
    return {
      key,
      input: { files, notices: input.notices },
      study: await studies.get(key, () => studyOf(dataset, axes, options, team)),
    };
  }

  const grow = ({ key, study }: Prepared): Promise<Tree[]> => trees.get(key, () => treesOf(study, report));

  return {
    async audit(request) {
      const prepared = await prepare(request);
      return runAudit(prepared.input, prepared.study, await grow(prepared), hooks);
    },
    async rules(request) {
      const { input } = await read(request);
      const dataset = resolveDataset(input, request.options, 'rules');
      const { notices, ...rules } = mineRules(dataset, request.options, report);
      return { ...provenanceOf(input, dataset, notices), options: withoutPaths(request.options), ...rules };
    },
    async columns(request) {
      return (await read(request)).input.table.columns.map(summariseColumn);
    },
    async explain(request, conditions) {
      const prepared = await prepare(request);
      return explainSubgroup(prepared.study, await grow(prepared), conditions);
    },
    async heatMap(request, conditions, features) {
      const { dataset, outcome } = (await prepare(request)).study;
      return heatMapOf(dataset, outcome, conditions, features);
    },
    async rows(request, conditions, range) {
      const { key, study } = await prepare(request);
      const order = await orderedRows.get([key, conditions], () =>
        worstFirst(study.outcome, matchRows(study.dataset.table, conditions)),
      );
      return rowPage(study.dataset, study.outcome, order, range);
    },
    async contributions(request) {
      const prepared = await prepare(request);
      return globalContributions(prepared.study, await grow(prepared), report);
    },
    async measure(request, conditions) {
      const { study } = await prepare(request);
      return contrastOf(study, conditions, matchRows(study.dataset.table, conditions));
    },
    async overlaps(request, left, right) {
      const { table } = (await prepare(request)).study.dataset;
      const rightMasks = right.map((conditions) => maskIfItFits(table, conditions));
      return left
        .map((conditions) => maskIfItFits(table, conditions))
        .map((mask) => rightMasks.map((other) => jaccard(mask, other)));
    },
  };
}
