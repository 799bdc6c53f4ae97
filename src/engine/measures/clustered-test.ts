import { greatest, range, shuffler } from 'd3-array';
import { takeUnit, unitCountOf, type Unit } from '../table/design';
import { seededRandom, type Random } from '../table/random';
import { RowSet } from '../table/row-set';

import { meanOf, varianceOf, weightedTally } from '../table/tally';
import { commonVariance, varianceLevels, whitened, type Level, type VarianceLevels } from '../table/variance-levels';
import { TailTest } from './tail-test';

/** Standard errors by which a level's variance must exceed the noise, or the rows are tested as they are. */
const leastExcess = 1.5;
/** A sample keeps so many units, and then thins their rows down to so many in all. */
const [sampledUnits, sampledRows] = [200, 10_000];

const isDependent = ({ levels, noise }: VarianceLevels): boolean =>
  levels.some(({ variance, freedom }) => variance > noise * (1 + leastExcess * Math.sqrt(2 / freedom)));

function takeOutMeans(values: Float64Array, everyRow: Uint32Array, unit: Unit): Level {
  const { cells, depth } = unit;
  const level = varianceLevels(values, everyRow, unit, depth).levels[depth];
  for (let row = 0; row < values.length; row++) values[row] -= level.means[cells[row] >> depth];
  return level;
}

/** The test of rows that belong together. Its values are whitened, and its null moves whole units. */
export class ClusteredTest extends TailTest {
  private constructor(
    private readonly raw: TailTest,
    units: readonly Unit[],
    values: Float64Array,
    designEffect: number,
  ) {
    // Whitening moves a unit's mean towards the overall one, so zero no longer means anything.
    const model = raw.likelihood.model === 'means' ? 'means' : 'counts';
    super({ ...raw.likelihood, model, beyondZero: false, designEffect }, values, units);
  }

  /** For a search of some rows; as it is where they are independent. */
  static of(raw: TailTest, units: readonly Unit[], among: RowSet): TailTest {
    if (units.length === 0) return raw;
    const rows = among.indices();
    let [values, variance] = [raw.values, 0];
    // The first unit's noise still held what the others add.
    for (const unit of units.length > 1 ? [...units, units[0]] : units) {
      const measured = varianceLevels(values, rows, unit);
      if (!isDependent(measured)) continue;
      values = whitened(values, unit, measured);
      if (commonVariance(measured) > measured.noise) variance = commonVariance(measured);
    }
    if (values === raw.values) return new TailTest(raw.likelihood, values, units);
    return new ClusteredTest(raw, units, values, Math.max(1, variance / varianceOf(weightedTally(values, rows)) || 1));
  }

  override get rawValues(): Float64Array {
    return this.raw.values;
  }

  override among(rows: RowSet): TailTest {
    return ClusteredTest.of(this.raw, this.units, rows);
  }

  override sampleOf(share: number): Uint32Array {
    const { cells, cellCount, isTime } = this.flipped;
    const unitShare = isTime ? 1 : Math.min(1, Math.max(share, sampledUnits / cellCount));
    const rowShare = Math.max(share, sampledRows / cells.length) / unitShare;
    const random = seededRandom(0);
    const isKept = new Uint8Array(cellCount).map(() => +(random() < unitShare));
    return RowSet.where(cells.length, (row) => isKept[cells[row]] === 1 && random() < rowShare).indices();
  }

  override take(rows: Uint32Array): TailTest {
    const units = this.units.map((unit) => takeUnit(unit, rows));
    return ClusteredTest.of(this.raw.take(rows), units, RowSet.all(rows.length));
  }

  /** Each unit's own level moves to another unit, or for `means` changes its sign. What is left of a unit changes sign together. */
  protected override nullValues(random: Random): Float64Array {
    const mean = meanOf(this.tally) ?? 0;
    const [rest, values] = [this.values.map((value) => value - mean), new Float64Array(this.values.length)];
    const everyRow = RowSet.all(rest.length).indices();
    const signsOf = (unit: Unit): Float64Array =>
      new Float64Array(unitCountOf(unit)).map(() => (random() < 0.5 ? 1 : -1));
    for (const unit of this.units) {
      const { cells, depth } = unit;
      const { counts, means } = takeOutMeans(rest, everyRow, unit);
      const filled = range(counts.length).filter((group) => counts[group] > 0);
      const drawn = means.slice();
      if (this.likelihood.model === 'means') signsOf(unit).forEach((sign, group) => (drawn[group] *= sign));
      else
        shuffler(random)(filled.slice()).forEach((from, at) => {
          drawn[filled[at]] = means[from] * Math.sqrt(counts[from] / counts[filled[at]]);
        });
      for (let row = 0; row < rest.length; row++) values[row] += drawn[cells[row] >> depth];
    }
    const [{ cells, depth }, signs] = [this.flipped, signsOf(this.flipped)];
    for (let row = 0; row < rest.length; row++) rest[row] *= signs[cells[row] >> depth];
    // The signs give the units of another kind new means, which would vary on top of those that were drawn for them.
    for (const unit of this.units) if (unit !== this.flipped) takeOutMeans(rest, everyRow, unit);
    return values.map((value, row) => value + rest[row]);
  }

  /** A shop's own series lasts longer than a day. */
  private get flipped(): Unit {
    return greatest(this.units, ({ isTime, isInner }) => -2 * +isTime - +(isInner ?? false)) ?? this.units[0];
  }
}
