import { tableOf } from '../../test/support/tables';
import { Draws } from '../draws';

function classifier(draws, errorRate) {
  const y_pred = Number(draws.chance(0.5));
  return { y_true: draws.chance(errorRate) ? 1 - y_pred : y_pred, y_pred };
}

/** Each gives a row's truth and outputs, with `factor` times the usual loss. */
export const powerKinds = {
  labels: (draws, factor) => classifier(draws, 0.1 * factor),
  probabilities(draws, factor) {
    const doubt = 0.05 + 0.1 * draws.uniform();
    const labels = classifier(draws, doubt * factor);
    return { ...labels, y_score: labels.y_pred ? 1 - doubt : doubt };
  },
  numbers(draws, factor) {
    const y_pred = draws.normal(100, 20);
    return { y_true: y_pred + draws.normal(0, 5 * factor), y_pred };
  },
};

/** Gives the function that makes a table in which so many rows, at one end of two columns, have `factor` times the loss. */
export function powerCase(model, seed) {
  const draws = new Draws(seed);
  const [rowCount, width] = [draws.pick([1500, 5000, 15_000]), draws.pick([4, 12, 40])];
  const features = Array.from({ length: width }, () => Array.from({ length: rowCount }, () => draws.uniform()));
  return (rows = 0, factor = 1) => {
    const first = (rows / rowCount) ** (0.3 + 0.4 * draws.uniform());
    const mask = Uint8Array.from(
      features[0],
      (value, row) => +(value < first && features[1][row] < rows / rowCount / first),
    );
    const outputs = Array.from(mask, (isInside) => model(draws, isInside ? factor : 1));
    const columns = [
      ...features.map((values, index) => [`x${index}`, values]),
      ...Object.keys(outputs[0]).map((name) => [name, outputs.map((output) => output[name])]),
    ];
    return { table: tableOf(Object.fromEntries(columns)), mask };
  };
}
