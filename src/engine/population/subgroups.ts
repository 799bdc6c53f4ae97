import type { Shares } from '../../model/audit';
import type { Condition } from '../../model/condition';
import { mostGrowth, type Dismissal, type Weakness } from '../../model/project';
import type { Contrast } from '../../model/subgroup';
import type { Formula } from '../table/formula';
import { addCells, Census, type Sampled } from './census';
import { sharesIn } from './on-all-rows';
import { Estimator, productsOf, type Part } from './sums';
import { sampledRows, type Terms } from './terms';

/** PostgreSQL gives 1,664 columns at most. */
const mostSums = 1500;

/** Pins may overlap in any way, so each has sums of its own, where a census would have too many cells. */
export async function measureAll(
  terms: Terms,
  { population, input }: Sampled,
  subgroups: readonly Condition[][],
): Promise<Contrast[]> {
  const products = productsOf(terms);
  const { length } = products;
  const room = Math.floor(mostSums / length) - 1;
  const now = subgroups.slice(0, room);
  const sums = [...products, ...now.flatMap((meets) => products.map((factors): Formula[] => [{ meets }, ...factors]))];
  const cells = (
    await population.sum({ keys: [{ meets: [...terms.due, ...terms.needs] }, terms.isOutlier], sums }, input.table)
  ).filter(({ keys }) => keys[0] === 1);
  const [all, ordinary] = [cells, cells.filter(({ keys }) => keys[1] !== 1)].map((some) => addCells(some, sums.length));
  const { everyRow, spread } = terms.study.measure;
  const estimator = new Estimator(
    terms,
    { sums: all.slice(0, length), sampled: () => everyRow },
    input.sample?.unit !== undefined,
  );
  const contrasts = now.map((conditions, index): Contrast => {
    const [start, rows] = [(index + 1) * length, sampledRows(terms, conditions)];
    const rest: Part = {
      sums: products.map((_, at) => ordinary[at] - ordinary[start + at]),
      sampled: () => everyRow.without(rows).without(spread.outliers),
    };
    return { conditions, ...estimator.gap({ sums: all.slice(start, start + length), sampled: () => rows }, rest) };
  });
  return subgroups.length > room
    ? [...contrasts, ...(await measureAll(terms, { population, input }, subgroups.slice(room)))]
    : contrasts;
}

export async function sharesOnAllRows(
  terms: Terms,
  sampled: Sampled,
  subgroups: readonly Condition[][],
): Promise<Shares> {
  const census = new Census(terms, sampled);
  const outside = census.used.without(...subgroups.map((conditions) => census.select(conditions)));
  await census.take();
  return sharesIn(census, census.used.without(outside));
}

const keyOf = ({ conditions }: Pick<Weakness, 'conditions'>): string =>
  JSON.stringify(conditions, ['column', 'part', 'in', 'gt', 'le', 'missing', 'word', 'contains', 'negated']);

/** The sample may hold none of a named group's rows, and cannot see a small one get worse. `covers` is what it says. */
export function coversOnAllRows(
  weaknesses: readonly Weakness[],
  dismissals: readonly Dismissal[],
  covers: readonly (number | null)[],
): (number | null)[] {
  return weaknesses.map((weakness, at) => {
    const same = dismissals.findLastIndex((dismissal) => keyOf(dismissal) === keyOf(weakness));
    if (weakness.fault || (weakness.kind && same < 0)) return covers[at];
    const index = weakness.kind || same < 0 ? covers[at] : same;
    const accepted = index !== null && dismissals[weakness.kind ? same : index].divergence;
    const growth = accepted ? weakness.divergence / accepted : 1;
    return growth > 0 && growth < mostGrowth ? index : null;
  });
}
