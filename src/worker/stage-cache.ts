import { pickOptions } from '../model/options/option';
import { optionsByStage, type AuditOptions } from '../model/options/table';

type Stage = keyof typeof optionsByStage | 'rowOrder';

const stages = [...Object.keys(optionsByStage), 'rowOrder'] as Stage[];

/** Keeps each stage's last result, until its own options change or an earlier stage is made again. */
export class StageCache {
  private readonly entries: { key: string; value: unknown }[] = [];

  /** The earlier stages must have been asked for first. `more` is whatever else the result rests on. */
  async get<Value>(
    stage: Stage,
    options: AuditOptions,
    more: unknown,
    make: () => Value | Promise<Value>,
  ): Promise<Value> {
    const place = stages.indexOf(stage);
    const key = JSON.stringify([stage === 'rowOrder' ? {} : pickOptions(optionsByStage[stage], options), more]);
    if (this.entries[place]?.key !== key) {
      // Before making the next, so that two tables are never held at once.
      this.entries.length = place;
      this.entries[place] = { key, value: await make() };
    }
    return this.entries[place].value as Value;
  }
}
