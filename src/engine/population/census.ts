import type { Condition } from '../../model/condition';
import { UserError } from '../../model/message';
import type { Gap } from '../../model/subgroup';
import { samplingOf } from '../roles/provenance';
import { onFormulas, type Formula } from '../table/formula';
import type { Input, Sample } from '../table/input';
import { sumOver, type Cell, type Key, type Population } from '../table/population';
import type { RowSet } from '../table/row-set';
import { not } from './sources';
import { Estimator, productsOf, type Part } from './sums';
import { sampledRows, type Terms } from './terms';

const { plus, choose } = onFormulas;

/** So many flags are one key, which a double holds exactly. */
const flagsInKey = 40;

/** A table in a database, with the sample that was drawn from it. */
export interface Sampled {
  readonly population: Population;
  readonly input: Input;
}

/** A set of rows, as the cells that it consists of and as rows of the sample. */
export class Selection {
  constructor(
    readonly has: (cell: Cell) => boolean,
    readonly sampled: () => RowSet,
  ) {}

  and(other: Selection): Selection {
    return new Selection(
      (cell) => this.has(cell) && other.has(cell),
      () => this.sampled().and(other.sampled()),
    );
  }

  without(...others: Selection[]): Selection {
    return new Selection(
      (cell) => this.has(cell) && !others.some((other) => other.has(cell)),
      () => others.reduce((rows, other) => rows.without(other.sampled()), this.sampled()),
    );
  }
}

export function addCells(cells: readonly Cell[], length: number): number[] {
  const totals = new Array<number>(length).fill(0);
  for (const { sums } of cells) sums.forEach((value, at) => (totals[at] += value));
  return totals;
}

/**
 * One pass over all rows, which are grouped by the subgroups that they lie in. Any overlap or remainder of those is then
 * a sum of cells. Everything is asked for first, and can be read once the census is taken.
 */
export class Census {
  readonly used: Selection;
  readonly outliers: Selection;
  cells: Cell[] = [];
  estimator!: Estimator;
  private sampleCells: Cell[] = [];
  private readonly flags = new Map<string, Formula>();
  private readonly keys: Key[] = [];
  private readonly isWeighted: boolean;
  private readonly products: Formula[][];

  constructor(
    readonly terms: Terms,
    private readonly sampled: Sampled,
  ) {
    const { measure } = terms.study;
    this.products = productsOf(terms);
    this.isWeighted = samplingOf(sampled.input.sample as Sample, terms.study.dataset).isWeighted ?? false;
    this.outliers = new Selection(this.flag(terms.isOutlier), () => measure.spread.outliers);
    const all = new Selection(this.flag({ meets: [...terms.due, ...terms.needs] }), () => measure.everyRow);
    this.used = terms.isTamed ? all.without(this.outliers) : all;
  }

  flag(formula: Formula): (cell: Cell) => boolean {
    if (typeof formula === 'number') return () => formula === 1;
    const name = JSON.stringify(formula);
    if (!this.flags.has(name)) this.flags.set(name, formula);
    const place = [...this.flags.keys()].indexOf(name);
    const [key, bit] = [Math.floor(place / flagsInKey), 2 ** (place % flagsInKey)];
    return ({ keys }) => Math.floor(Number(keys[this.keys.length + key]) / bit) % 2 === 1;
  }

  select(conditions: readonly Condition[]): Selection {
    return this.used.and(new Selection(this.flag({ meets: conditions }), () => sampledRows(this.terms, conditions)));
  }

  /** These two return the place among a cell's keys or sums. */
  groupBy(key: Key): number {
    return this.keys.push(key) - 1;
  }

  add(...factors: Formula[]): number {
    return this.products.push(factors) - 1;
  }

  async take(): Promise<void> {
    const { population, input } = this.sampled;
    const { sources, weight } = this.terms;
    const unusable = [...sources.unusable].map(([column, { flag, code }]) => ({ column, code, has: this.flag(flag) }));
    const isWeighed = typeof weight === 'object' && 'column' in weight && this.terms.models.length > 0;
    const hasBadWeight = this.flag(
      isWeighed ? not({ meets: [{ ...weight, gt: -Number.MIN_VALUE, le: Number.MAX_VALUE }] }) : 0,
    );
    const flags = [...this.flags.values()].map((flag, place) => choose(flag, 2 ** (place % flagsInKey), 0));
    const packed = Array.from({ length: Math.ceil(flags.length / flagsInKey) }, (_, key) =>
      flags.slice(key * flagsInKey, (key + 1) * flagsInKey).reduce((left, right) => plus(left, right)),
    );
    const question = { keys: [...this.keys, ...packed], sums: this.products };
    this.cells = await population.sum(question, input.table);
    this.sampleCells = sumOver(question, input.table);
    const countUsed = (has: (cell: Cell) => boolean): number => this.count((cell) => this.used.has(cell) && has(cell));
    for (const { column, code, has } of unusable)
      if (countUsed(has) > 0) throw new UserError(code, [countUsed(has), column]);
    if (isWeighed && countUsed(hasBadWeight) > 0)
      throw new UserError('badWeights', [countUsed(hasBadWeight), weight.column], 'weight');
    this.estimator = new Estimator(this.terms, this.part(this.used), input.sample?.unit !== undefined);
  }

  count(has: (cell: Cell) => boolean): number {
    return addCells(this.cells.filter(has), 1)[0];
  }

  part({ has, sampled }: Selection, cells = this.cells): Part {
    return { sums: addCells(cells.filter(has), this.products.length), sampled };
  }

  /**
   * Its rows outside the sample, which had no say in what was found. A sample that favoured a rare outcome leaves too
   * little of it to the others, or none, so then all rows are taken.
   */
  heldOut(selection: Selection): Part {
    if (this.isWeighted) return this.part(selection);
    const [all, seen] = [this.part(selection), this.part(selection, this.sampleCells)];
    const isAllSeen = all.sums[0] <= seen.sums[0];
    return { ...all, sums: all.sums.map((total, at) => (isAllSeen ? 0 : total - seen.sums[at])) };
  }

  /** As a measure's `contrast`. `keepsOutliers`: they are what sets the rows apart. */
  contrast(own: Selection, among = this.used, keepsOutliers = false): Gap {
    const { estimator, outliers } = this;
    const others = among.without(own);
    const gap = estimator.gap(this.part(own), this.part(others.without(outliers)));
    if (this.count(own.and(outliers).has) === 0) return gap;
    const [steady, rest] = [own, others].map((rows) =>
      estimator.estimate(this.part(keepsOutliers ? rows : rows.without(outliers))),
    );
    return { ...gap, alike: { ...steady, rest, leftOut: gap.rows - steady.rows + this.count(others.has) - rest.rows } };
  }
}
