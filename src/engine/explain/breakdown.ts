import type { Confusion, Distribution } from '../../model/explanation';
import type { Measure } from '../measures/measure';
import { pairOutcomes } from '../measures/row-outcomes';
import type { ClassTarget, Dataset } from '../roles/dataset';
import { barEdges, countInBins } from '../table/bins';
import { compareText } from '../table/order';
import type { RowSet } from '../table/row-set';
import { ascendingDistinct, countCodes } from '../table/statistics';
import { take, type Codes } from '../table/table';

const mostClasses = 12;

/** All classes where they fit in a matrix, else those in most of the subgroup's mistakes. */
function shownClasses({ classes, model }: ClassTarget, truth: Codes, inside: RowSet): number[] {
  const all = [...classes.keys()];
  if (classes.length <= mostClasses) return all;
  const wrong = inside.indices().filter((row) => truth[row] !== model.predicted[row]);
  const [missed, given] = [truth, model.predicted].map((codes) => countCodes(codes, classes.length, wrong));
  all.sort((a, b) => missed[b] + given[b] - missed[a] - given[a] || compareText(classes[a], classes[b]));
  return ascendingDistinct(all.slice(0, mostClasses - 1));
}

function confusionOf(target: ClassTarget, truth: Codes, inside: RowSet): Confusion {
  const shown = shownClasses(target, truth, inside);
  const classes = shown.map((index) => target.classes[index]);
  const others = target.classes.length - shown.length;
  const placeOf = new Uint8Array(target.classes.length).fill(shown.length);
  shown.forEach((index, place) => (placeOf[index] = place));

  const size = shown.length + Math.sign(others);
  const emptyMatrix = (): number[][] => Array.from({ length: size }, () => new Array<number>(size).fill(0));
  const [own, rest] = [emptyMatrix(), emptyMatrix()];
  const { predicted } = target.model;
  for (let row = 0; row < truth.length; row++)
    (inside.has(row) ? own : rest)[placeOf[truth[row]]][placeOf[predicted[row]]]++;
  return { kind: 'confusion', classes, others, inside: own, rest };
}

/** What the model does on some rows, against the other rows. */
export function breakdownOf(
  { target, roles }: Dataset,
  { metric, statistic }: Measure,
  inside: RowSet,
): Confusion | Distribution {
  if (target.kind === 'classes' && target.truth) return confusionOf(target, target.truth, inside);
  if (target.kind !== 'numbers') return distributionOf(roles.outcome ?? metric.title, statistic.outcomes, inside);
  const { truth, model } = target;
  if (!truth) return distributionOf(roles.score ?? roles.prediction, model, inside);
  return distributionOf(
    null,
    pairOutcomes(model, truth, (predicted, actual) => predicted - actual),
    inside,
  );
}

/** NaN is in no bin. */
function distributionOf(of: string | null, values: Float64Array, rows: RowSet): Distribution {
  const own = take(values, rows.indices());
  const edges = barEdges([values, own]);
  const inside = countInBins(own, edges);
  return {
    kind: 'distribution',
    of,
    edges,
    inside,
    rest: countInBins(values, edges).map((count, bin) => count - inside[bin]),
  };
}
