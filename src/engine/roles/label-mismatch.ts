import { message } from '../../model/message';
import type { RoleOptions } from '../../model/options/table';
import { UserError } from '../../model/user-error';
import { labelKey, labelsIn, type Labels } from '../table/labels';

/** A column's labels, with the keys under which they are to be compared. */
export type KeyedLabels = Omit<Labels, 'count'>;

interface Cell {
  readonly predicted: string;
  readonly actual: string;
  rows: number;
}

const levelsOf = ({ column, codes }: KeyedLabels): string[] => codes.map((code) => column.levels[code]);

const labelled = (side: KeyedLabels): { column: string; labels: string[] } => ({
  column: side.column.name,
  labels: levelsOf(side).sort(),
});

const yesLevel = (side: KeyedLabels): string => levelsOf(side)[labelsIn(side.column).keys.indexOf('1')];

/** The key of the label that the user wrote as `text`. */
export function keyNamed(labels: KeyedLabels, text: string): string | undefined {
  const levels = levelsOf(labels);
  const exact = levels.indexOf(text.trim());
  return labels.keys[exact >= 0 ? exact : levels.findIndex((level) => labelKey(level) === labelKey(text))];
}

function confusionOf(truth: KeyedLabels, output: KeyedLabels): Cell[] {
  const width = truth.column.levels.length;
  const counts = new Map<number, number>();
  output.column.codes.forEach((code, row) => {
    const cell = code * width + truth.column.codes[row];
    counts.set(cell, (counts.get(cell) ?? 0) + 1);
  });
  const [actualOf, predictedOf] = [truth, output].map(
    ({ codes, keys }) => new Map(codes.map((code, at) => [code, keys[at]])),
  );
  const cells = [...counts].flatMap(([cell, rows]) => {
    const [actual, predicted] = [actualOf.get(cell % width), predictedOf.get(Math.floor(cell / width))];
    return actual === undefined || predicted === undefined ? [] : [{ predicted, actual, rows }];
  });
  return cells.sort(
    (a, b) => b.rows - a.rows || (`${a.predicted}=${a.actual}` < `${b.predicted}=${b.actual}` ? -1 : 1),
  );
}

function shareOf(cells: readonly Cell[], counts: (cell: Cell) => boolean): number {
  return (
    cells.reduce((sum, cell) => sum + (counts(cell) ? cell.rows : 0), 0) /
    cells.reduce((sum, cell) => sum + cell.rows, 0)
  );
}

/** The pairing of predicted with true labels that makes most rows right, chosen greedily. */
function likeliestPairing(cells: readonly Cell[], truth: KeyedLabels, output: KeyedLabels): Map<string, string> {
  const pairing = new Map<string, string>();
  const free = new Set(truth.keys);
  for (const { predicted, actual } of cells)
    if (!pairing.has(predicted) && free.delete(actual)) pairing.set(predicted, actual);
  const left = [...free].sort();
  for (const key of [...new Set(output.keys)].sort())
    if (!pairing.has(key) && left.length > 0) pairing.set(key, left.splice(0, 1)[0]);
  return pairing;
}

function renamedByUser(truth: KeyedLabels, output: KeyedLabels, labels: string): string[] {
  const pairing = new Map<string | undefined, string>();
  for (const pair of labels.split(/,(?=[^,]*=)/)) {
    // A label may hold an equals sign itself, as "<=50K" does.
    const readings = [...pair.matchAll(/=/g)].map(({ index }) => [
      keyNamed(output, pair.slice(0, index)),
      keyNamed(truth, pair.slice(index + 1)),
    ]);
    const [predicted, actual] =
      readings.find(([left, right]) => left && right) ?? readings.find(([, right]) => right) ?? [];
    if (actual === undefined) throw new UserError('badPairing', [pair, labelled(truth)], 'labels');
    pairing.set(predicted, actual);
  }
  return output.keys.map((key) => pairing.get(key) ?? key);
}

function mismatch(
  truth: KeyedLabels,
  output: KeyedLabels,
  pairing: Map<string, string>,
  byPositive: boolean,
): UserError {
  const spell = (side: KeyedLabels, key: string): string => levelsOf(side)[side.keys.indexOf(key)];
  const pairs = [...pairing].sort().map(([predicted, actual]) => [spell(output, predicted), spell(truth, actual)]);
  if (byPositive) {
    const [plain, named] = output.isYesNo ? [0, 1] : [1, 0];
    const isYes = (pair: string[]): number => +(pair[plain] === yesLevel(output.isYesNo ? output : truth));
    const ordered = pairs.toSorted((a, b) => isYes(b) - isYes(a));
    const answers = ordered.map((pair, at) => ({
      value: pair[named],
      detail: at === 0 ? message('moreRowsRight') : undefined,
    }));
    return new UserError('whichLabel', [labelled(output), labelled(truth), ordered[0][plain]], 'positive').offering(
      answers,
    );
  }
  if (pairs.length === 0 || new Set(truth.keys).size > 100 || new Set(output.keys).size > 100)
    return new UserError('labelsMismatch', [labelled(output), labelled(truth)], 'labels');
  const readings = [
    pairs,
    ...(pairs.length === 2 ? [pairs.map(([predicted], at) => [predicted, pairs[1 - at][1]])] : []),
  ];
  const answers = readings.map((reading) => reading.map((pair) => pair.join('=')).join(','));
  return new UserError('whichLabel', [labelled(output), labelled(truth), null], 'labels').offering(answers);
}

function isShifted(truth: KeyedLabels, output: KeyedLabels): boolean {
  const [actual, predicted] = [truth, output].map(({ keys }) => [...new Set(keys)].map(Number).sort((a, b) => a - b));
  return actual.length === predicted.length && actual.every((label, at) => Math.abs(label - predicted[at]) === 1);
}

/** The output's keys in the truth's terms. Labels that do not match are a question, never an error on every row. */
export function keysInTruthTerms(truth: KeyedLabels, output: KeyedLabels, options: RoleOptions): readonly string[] {
  if (options.labels !== undefined) return renamedByUser(truth, output, options.labels);
  const known = new Set(truth.keys);
  // Outlier detectors say -1 for what the truth calls 1.
  const usesMinusOne = [truth, output].map((side) => levelsOf(side).some((level) => labelKey(level) === '-1'));
  const mayBeInverted = truth.isYesNo && output.isYesNo && usesMinusOne[0] !== usesMinusOne[1];
  if (!mayBeInverted && ((truth.isYesNo && output.isYesNo) || output.keys.every((key) => known.has(key))))
    return output.keys;

  const cells = confusionOf(truth, output);
  const pairing = likeliestPairing(cells, truth, output);
  const gain =
    shareOf(cells, (cell) => pairing.get(cell.predicted) === cell.actual) -
    shareOf(cells, (cell) => cell.predicted === cell.actual);
  const areStrangers = shareOf(cells, (cell) => known.has(cell.predicted)) <= 0.5 || isShifted(truth, output);
  if (!areStrangers && !(gain > 0.2)) return output.keys;

  const byPositive = known.size === 2 && new Set(output.keys).size === 2 && truth.isYesNo !== output.isYesNo;
  if (!byPositive || options.positive === undefined) throw mismatch(truth, output, pairing, byPositive);
  const [plain, named] = output.isYesNo ? [output, truth] : [truth, output];
  const [yes, positive] = [keyNamed(plain, yesLevel(plain)) ?? '', keyNamed(named, options.positive)];
  // --positive may only have been meant for the metric, so the values must not speak against it.
  const isBorneOut = output.isYesNo
    ? pairing.get(yes) === positive
    : positive !== undefined && pairing.get(positive) === yes;
  if (!isBorneOut) throw mismatch(truth, output, pairing, false);
  return output.keys.map((key) => pairing.get(key) ?? key);
}
