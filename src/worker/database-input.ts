import { isDeepStrictEqual } from 'node:util';
import { casesDraw, cohortDraw, finalDraw, unitsDraw } from '../engine/population/plan';
import type { Sampled } from '../engine/population/census';
import { attempt } from '../engine/roles/assignment';
import type { Dataset } from '../engine/roles/dataset';
import { resolveDataset, type Purpose } from '../engine/roles/resolve';
import type { Input } from '../engine/table/input';
import type { Draw } from '../engine/table/population';
import { cohortOf } from '../engine/table/where';
import { DatabaseTable } from '../io/database/database-table';
import type { SessionHooks } from '../io/database/session';
import { UserError } from '../model/message';
import { pickOptions } from '../model/options/option';
import { optionsByStage, type AuditOptions } from '../model/options/table';

/** Keeps the last value, for as long as its key stays. */
function lastOf<Value>(): (key: unknown, make: () => Promise<Value>) => Promise<Value> {
  let last: { key: string; value: Value } | undefined;
  return async (given, make) => {
    const key = JSON.stringify(given);
    if (last?.key !== key) {
      last = undefined;
      last = { key, value: await make() };
    }
    return last.value;
  };
}

/** A database's table, and the samples that were drawn from it. Each is drawn only where the one before will not do. */
export class DatabaseInput {
  readonly table: DatabaseTable;
  private readonly first = lastOf<Input>();
  private readonly ofCohort = lastOf<Input>();
  private readonly chosen = lastOf<Input>();
  private readonly final = lastOf<Input>();

  constructor(url: string, options: AuditOptions, hooks: SessionHooks) {
    this.table = new DatabaseTable(url, options, hooks);
  }

  /** The whole table, or enough of it to know its columns. */
  read(): Promise<Input> {
    return this.first(null, () => this.table.read());
  }

  /** What is searched. Rules take no weights, so theirs is of the cohort alone. */
  async sampleFor(options: AuditOptions, purpose: Purpose): Promise<Input> {
    const { table: population } = this;
    const first = await this.read();
    if (!first.sample) return first;
    if (options.referenceWhere !== undefined) throw new UserError('needsAllRows', [population.rows], 'referenceWhere');
    const cohort = cohortOf(options.where, first.table);
    const pilot = await this.ofCohort(cohort, async () => {
      const draw = await cohortDraw(population, first, cohort);
      return draw ? population.draw(draw, first.table) : first;
    });
    if (purpose === 'rules') return pilot;
    const datasetOn = (input: Input): Dataset | undefined => attempt(() => resolveDataset(input, options, purpose));
    const drawn = (draw: Draw): Promise<Input> => this.final([cohort, draw], () => population.draw(draw, pilot.table));
    return this.chosen([cohort, pickOptions(optionsByStage.roles, options), purpose], async () => {
      const dataset = datasetOn(pilot);
      const draw = dataset
        ? (casesDraw(population, dataset) ?? finalDraw(population, pilot, dataset, options))
        : unitsDraw(population, pilot, options);
      if (!draw) return pilot;
      // Pairs of rows may show only now, and a draw that has torn some apart would count them as omitted.
      const input = await drawn(draw);
      const ofCases = casesDraw(population, datasetOn(input));
      if (!ofCases) return input;
      const paired = await drawn(ofCases);
      if (paired === input || isDeepStrictEqual(casesDraw(population, datasetOn(paired)), ofCases)) return paired;
      throw new UserError('needsAllRows', [population.rows], 'baseline');
    });
  }

  sampledBy(input: Input): Sampled | undefined {
    return input.sample && { population: this.table, input };
  }
}
