import type { Confusion } from '../../model/explanation';
import type { ClassTarget } from '../roles/dataset';
import { compareText } from '../table/order';
import type { RowSet } from '../table/row-set';
import type { Codes } from '../table/table';

const mostClasses = 12;

/** All classes where they fit in a matrix, else those in most of the subgroup's mistakes. */
function shownClasses({ classes, model }: ClassTarget, truth: Codes, inside: RowSet): number[] {
  const all = [...classes.keys()];
  if (classes.length <= mostClasses) return all;
  const mistakes = new Uint32Array(classes.length);
  for (const row of inside.indices()) {
    if (truth[row] === model.predicted[row]) continue;
    mistakes[truth[row]]++;
    mistakes[model.predicted[row]]++;
  }
  return all
    .sort((left, right) => mistakes[right] - mistakes[left] || compareText(classes[left], classes[right]))
    .slice(0, mostClasses - 1)
    .sort((left, right) => left - right);
}

export function confusionOf(target: ClassTarget, truth: Codes, inside: RowSet): Confusion {
  const shown = shownClasses(target, truth, inside);
  const classes = shown.map((index) => target.classes[index]);
  const others = target.classes.length - shown.length;
  const placeOf = new Uint8Array(target.classes.length).fill(shown.length);
  shown.forEach((index, place) => (placeOf[index] = place));

  const size = shown.length + Math.sign(others);
  const counts = new Uint32Array(2 * size * size);
  const { predicted } = target.model;
  for (let row = 0; row < truth.length; row++)
    counts[(+inside.has(row) * size + placeOf[truth[row]]) * size + placeOf[predicted[row]]]++;
  const matrix = (side: number): number[][] =>
    Array.from({ length: size }, (_, line) => [
      ...counts.subarray((side * size + line) * size, (side * size + line + 1) * size),
    ]);
  return { kind: 'confusion', classes, others, inside: matrix(1), rest: matrix(0) };
}
