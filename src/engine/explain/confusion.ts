import type { Confusion } from '../../model/explanation';
import { formatCount } from '../../model/number-format';
import type { ClassTarget } from '../roles/dataset';
import { compareText } from '../table/order';
import type { Codes } from '../table/table';

const mostClasses = 12;

/** All classes where they fit in a matrix, else those in most of the subgroup's mistakes. */
function shownClasses({ classes, model }: ClassTarget, truth: Codes, mask: Uint8Array): number[] {
  const all = [...classes.keys()];
  if (classes.length <= mostClasses) return all;
  const mistakes = new Uint32Array(classes.length);
  for (let row = 0; row < mask.length; row++) {
    if (!mask[row] || truth[row] === model.predicted[row]) continue;
    mistakes[truth[row]]++;
    mistakes[model.predicted[row]]++;
  }
  return all
    .sort((left, right) => mistakes[right] - mistakes[left] || compareText(classes[left], classes[right]))
    .slice(0, mostClasses - 1)
    .sort((left, right) => left - right);
}

export function confusionOf(target: ClassTarget, truth: Codes, mask: Uint8Array): Confusion {
  const shown = shownClasses(target, truth, mask);
  const classes = shown.map((index) => target.classes[index]);
  const hidden = target.classes.length - shown.length;
  if (hidden > 0) classes.push(`(${formatCount(hidden)} others)`);
  const placeOf = new Uint8Array(target.classes.length).fill(shown.length);
  shown.forEach((index, place) => (placeOf[index] = place));

  const size = classes.length;
  const counts = new Uint32Array(2 * size * size);
  const { predicted } = target.model;
  for (let row = 0; row < mask.length; row++)
    counts[(mask[row] * size + placeOf[truth[row]]) * size + placeOf[predicted[row]]]++;
  const matrix = (side: number): number[][] =>
    classes.map((_, line) => [...counts.subarray((side * size + line) * size, (side * size + line + 1) * size)]);
  return { kind: 'confusion', classes, inside: matrix(1), rest: matrix(0) };
}
