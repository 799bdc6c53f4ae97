import { sum } from 'd3-array';
import { message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { labelKey, labelsIn, levelsOf, rekey, type Labels, type UsedLevel } from '../../table/labels';
import { compareText } from '../../table/order';
import { countPairs } from '../../table/statistics';

interface Cell {
  readonly predicted: string;
  readonly actual: string;
  rows: number;
}

const labelled = (side: Labels): { column: string; labels: string[] } => ({
  column: side.column.name,
  labels: levelsOf(side).sort(),
});

/** Found anew, since its key is no longer 1 where it is compared with other labels. */
const yesOf = (side: Labels): UsedLevel | undefined =>
  side.used[labelsIn(side.column).used.findIndex(({ key }) => key === '1')];

/** The one negative number beside classes that count from 0, which often marks the rows that nobody labelled. */
export function unlabelledIn({ used, keys }: Labels): UsedLevel | undefined {
  const [mark, ...classes] = keys.map(Number).sort((a, b) => a - b);
  const isMark = mark < 0 && classes.length >= 2 && classes.every((label, at) => label === at);
  return isMark ? used.find(({ key }) => Number(key) === mark) : undefined;
}

/** The key of the label that the user wrote as `text`. */
export function keyNamed({ used }: Labels, text: string): string | undefined {
  const exact = used.find(({ level }) => level === text.trim());
  return (exact ?? used.find(({ level }) => labelKey(level) === labelKey(text)))?.key;
}

export function confusionOf(truth: Labels, output: Labels): Cell[] {
  const counts = countPairs(output.column.codes, truth.column.codes, truth.column.levels.length);
  const [actualOf, predictedOf] = [truth, output].map(({ used }) => new Map(used.map(({ code, key }) => [code, key])));
  return counts.flatMap(([outputCode, truthCode, rows]) => {
    const [actual, predicted] = [actualOf.get(truthCode), predictedOf.get(outputCode)];
    return actual === undefined || predicted === undefined ? [] : [{ predicted, actual, rows }];
  });
}

export const rowsIn = (cells: readonly Cell[]): number => sum(cells, (cell) => cell.rows);

export const shareOf = (cells: readonly Cell[], counts: (cell: Cell) => boolean): number =>
  rowsIn(cells.filter(counts)) / rowsIn(cells);

/** The pairing of predicted with true labels that makes most rows right, chosen greedily. */
export function likeliestPairing(cells: readonly Cell[], truth: Labels, output: Labels): Map<string, string> {
  const pairing = new Map<string, string>();
  const free = new Set(truth.keys);
  const commonestFirst = cells.toSorted(
    (a, b) => b.rows - a.rows || compareText(`${a.predicted}=${a.actual}`, `${b.predicted}=${b.actual}`),
  );
  for (const { predicted, actual } of commonestFirst)
    if (!pairing.has(predicted) && free.delete(actual)) pairing.set(predicted, actual);
  const left = [...free].sort();
  for (const key of output.keys.toSorted())
    if (!pairing.has(key) && left.length > 0) pairing.set(key, left.splice(0, 1)[0]);
  return pairing;
}

function renamedByUser(truth: Labels, output: Labels, labels: string): Labels {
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
  return rekey(output, ({ key }) => pairing.get(key) ?? key);
}

function mismatch(truth: Labels, output: Labels, pairing: Map<string, string>, byPositive: boolean): UserError {
  const spell = (side: Labels, key: string): string => side.used.find((used) => used.key === key)?.level ?? key;
  const pairs = [...pairing].sort().map(([predicted, actual]) => [spell(output, predicted), spell(truth, actual)]);
  const both = [labelled(output), labelled(truth)] as const;
  if (byPositive) {
    const [plain, named] = output.isYesNo ? [0, 1] : [1, 0];
    const isYes = (pair: string[]): number => +(pair[plain] === yesOf(output.isYesNo ? output : truth)?.level);
    const ordered = pairs.toSorted((a, b) => isYes(b) - isYes(a));
    const answers = ordered.map((pair, at) => ({
      value: pair[named],
      detail: at === 0 ? message('moreRowsRight') : undefined,
    }));
    return new UserError('whichLabel', [...both, ordered[0][plain]], 'positive').offering(answers);
  }
  if (pairs.length === 0 || truth.keys.length > 100 || output.keys.length > 100)
    return new UserError('labelsMismatch', [...both], 'labels');
  const readings = [pairs];
  if (pairs.length === 2) readings.push(pairs.map(([predicted], at) => [predicted, pairs[1 - at][1]]));
  const answers = readings.map((reading) => reading.map((pair) => pair.join('=')).join(','));
  return new UserError('whichLabel', [...both, null], 'labels').offering(answers);
}

function isShifted(truth: Labels, output: Labels): boolean {
  const [actual, predicted] = [truth, output].map(({ keys }) => keys.map(Number).sort((a, b) => a - b));
  return actual.length === predicted.length && actual.every((label, at) => Math.abs(label - predicted[at]) === 1);
}

/** The output's labels in the truth's terms. Labels that do not match are a question, never an error on every row. */
export function inTruthTerms(truth: Labels, output: Labels, options: RoleOptions): Labels {
  if (options.labels !== undefined) return renamedByUser(truth, output, options.labels);
  const known = new Set(truth.keys);
  // Outlier detectors say -1 for what the truth calls 1.
  const usesMinusOne = [truth, output].map((side) => levelsOf(side).some((level) => labelKey(level) === '-1'));
  const mayBeInverted = truth.isYesNo && output.isYesNo && usesMinusOne[0] !== usesMinusOne[1];
  if (!mayBeInverted && ((truth.isYesNo && output.isYesNo) || output.keys.every((key) => known.has(key))))
    return output;

  const cells = confusionOf(truth, output);
  const pairing = likeliestPairing(cells, truth, output);
  const gain =
    shareOf(cells, (cell) => pairing.get(cell.predicted) === cell.actual) -
    shareOf(cells, (cell) => cell.predicted === cell.actual);
  const areStrangers = shareOf(cells, (cell) => known.has(cell.predicted)) <= 0.5 || isShifted(truth, output);
  if (!areStrangers && !(gain > 0.2)) return output;

  const byPositive = known.size === 2 && output.keys.length === 2 && truth.isYesNo !== output.isYesNo;
  if (!byPositive || options.positive === undefined) throw mismatch(truth, output, pairing, byPositive);
  const [plain, named] = output.isYesNo ? [output, truth] : [truth, output];
  const [yes, positive] = [yesOf(plain)?.key ?? '', keyNamed(named, options.positive)];
  // --positive may only have been meant for the metric, so the values must not speak against it.
  const isBorneOut =
    positive !== undefined && (output.isYesNo ? pairing.get(yes) === positive : pairing.get(positive) === yes);
  if (!isBorneOut) throw mismatch(truth, output, pairing, false);
  return rekey(output, ({ key }) => pairing.get(key) ?? key);
}
