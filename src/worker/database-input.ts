import { cohortDraw, finalDraw } from '../engine/population/plan';
import type { Sampled } from '../engine/population/census';
import { attempt } from '../engine/roles/assignment';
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
  private readonly plan = lastOf<Draw | undefined>();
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
    const draw = await this.plan([pickOptions(optionsByStage.roles, options), purpose], async () => {
      const dataset = attempt(() => resolveDataset(pilot, options, purpose));
      // Its pairs of rows would be torn apart.
      if (dataset?.roles.models && (dataset.target.paired || dataset.roles.omittedCases) && dataset.roles.baseline)
        throw new UserError('needsAllRows', [population.rows], 'baseline');
      return dataset && finalDraw(population, pilot, dataset, options);
    });
    return draw ? this.final([cohort, draw], () => population.draw(draw, pilot.table)) : pilot;
  }

  sampledBy(input: Input): Sampled | undefined {
    return input.sample && { population: this.table, input };
  }
}
