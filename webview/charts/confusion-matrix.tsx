import type { VNode } from 'preact';
import type { Confusion } from '../../src/model/explanation';
import { formatCount, formatRows, formatShare } from '../../src/present/numbers';

const mostClasses = 8;
const sumOf = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0);

interface MatrixProps {
  title: string;
  classes: string[];
  shown: number[];
  counts: number[][];
}

function Matrix({ title, classes, shown, counts }: MatrixProps): VNode {
  const total = sumOf(counts.map(sumOf));
  const cell = (truth: number, prediction: number): VNode => {
    const share = counts[truth][prediction] / (total || 1);
    const tone = truth === prediction ? 'cool' : 'warm';
    return (
      <td class={`tone ${tone} step-${Math.min(4, Math.ceil(share * 8))}`}>
        <b>{total === 0 ? '–' : formatShare(share)}</b>
        <small>{formatCount(counts[truth][prediction])}</small>
      </td>
    );
  };
  return (
    <table class="matrix">
      <caption>
        {title} <span class="note">{formatRows(total)}</span>
      </caption>
      <tbody>
        <tr>
          <td />
          {shown.map((prediction) => (
            <th scope="col" title={classes[prediction]}>
              predicted <b>{classes[prediction]}</b>
            </th>
          ))}
        </tr>
        {shown.map((truth) => (
          <tr>
            <th scope="row" title={classes[truth]}>
              truly <b>{classes[truth]}</b>
            </th>
            {shown.map((prediction) => cell(truth, prediction))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ConfusionMatrices({ confusion }: { confusion: Confusion }): VNode {
  const { others, inside, rest } = confusion;
  const classes = others > 0 ? [...confusion.classes, `(${formatCount(others)} others)`] : confusion.classes;
  const mistakes = classes.map(
    (_, index) => sumOf(inside[index]) + sumOf(inside.map((row) => row[index])) - 2 * inside[index][index],
  );
  const shown = [...classes.keys()]
    .sort((left, right) => mistakes[right] - mistakes[left])
    .slice(0, mostClasses)
    .sort((left, right) => left - right);
  return (
    <>
      <div class="matrices scrolls" role="group" aria-label="Confusion matrices" tabIndex={0}>
        <Matrix title="This subgroup" classes={classes} shown={shown} counts={inside} />
        <Matrix title="Other rows" classes={classes} shown={shown} counts={rest} />
      </div>
      {shown.length < classes.length && (
        <p class="note">
          The {shown.length} of {formatCount(classes.length)} classes with the most mistakes in this subgroup.
        </p>
      )}
    </>
  );
}
