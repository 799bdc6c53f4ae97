import { greatest } from 'd3-array';
import { message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import type { Input } from '../../table/input';
import { labelKey } from '../../table/labels';
import { compareText } from '../../table/order';
import { namesOf, type Column } from '../../table/table';
import { holdsSets, holdsSeveral, setsOf } from '../../table/sets';
import { amended, because, type Assignment } from '../assignment';
import { hasPlainName, hintsOf, isAbout, isNamedOutput } from '../columns/column-names';
import type { Target } from '../dataset';
import { baselineBeside, givenColumn } from '../columns/given';
import { readAnswers } from './answers';
import { namesActualOutput, namesAnswer, namesTruth } from './names';

function isWrongAt(truth: Column, output: Column, row: number): number {
  const [right, given] = [setsOf(truth).at(row), setsOf(output).at(row)];
  return right ? +!(given?.size === right.size && [...given].every((key) => right.has(key))) : NaN;
}

export const areSameSets = (left: Column, right: Column, row: number): boolean => isWrongAt(left, right, row) === 0;

/** The truth and each model's prediction, where those are sets of the same labels. */
function findSets({ table }: Input, options: RoleOptions): { truth: Column; outputs: Column[] } | undefined {
  const open = table.columns.filter(({ name }) => name !== options.baseline && !options.ignore?.includes(name));
  const given = givenColumn(table, options.prediction);
  const named = given
    ? [given]
    : open.filter((column) => isNamedOutput(column) || (namesAnswer(column) && !namesActualOutput(column)));
  const outputs = named.filter(holdsSets);
  if (outputs.length === 0) return undefined;
  const mayBeTruth = (column: Column): boolean =>
    options.truth === undefined
      ? namesTruth(column) || hintsOf(column).truth > 0 || outputs.some((output) => isAbout(output, column))
      : column.name === options.truth;
  const sharesLabels = (truth: Column, output: Column): boolean =>
    [truth, output].some(holdsSeveral) &&
    [...setsOf(output).labels.keys()].some((key) => setsOf(truth).labels.has(key));
  const truth = greatest(
    open.filter((column) => !named.includes(column) && mayBeTruth(column) && holdsSets(column)),
    (column) => hintsOf(column).truth,
  );
  const own = outputs.filter((output) => truth && sharesLabels(truth, output));
  return truth && own.length > 0 ? { truth, outputs: own } : undefined;
}

/** Whether each row has the label, as two classes. */
function targetOfLabel(label: string, columns: readonly Column[]): Target {
  const [truth, model, baseline] = columns.map((column) =>
    Uint8Array.from(asCategory(column).codes, (_, row) => +(setsOf(column).at(row)?.has(labelKey(label)) ?? 2)),
  );
  const models = { model: { predicted: model }, baseline: baseline && { predicted: baseline } };
  return { kind: 'classes', classes: [`no ${label}`, label], positive: 1, truth, ...models };
}

/** A row is right where its set is the true one; with a positive label, where the two agree on that. */
export function readLabelSets(input: Input, options: RoleOptions): Assignment | undefined {
  const found = findSets(input, options);
  if (!found) return undefined;
  const { truth, outputs } = found;
  const plain = outputs.filter(hasPlainName);
  const [output, rival] = plain.length === 1 ? plain : outputs;
  if (rival) throw new UserError('severalModels', [], 'prediction').offering(namesOf(outputs));
  const baseline = baselineBeside(input, output, options);
  if (baseline && !holdsSets(baseline)) throw new UserError('noSets', [baseline.name], 'baseline');
  const columns = baseline ? [truth, output, baseline] : [truth, output];
  const labels = new Map(columns.toReversed().flatMap((column) => [...setsOf(column).labels]));
  const classes = [...labels.values()].sort(compareText);
  const positive = options.positive === undefined ? undefined : labels.get(labelKey(options.positive));
  if (options.positive !== undefined && positive === undefined)
    throw new UserError('noClass', [options.positive], 'positive').offering(classes);

  const others = outputs.filter((column) => column !== output);
  const whole = amended(
    readAnswers(input, truth, output, baseline, isWrongAt),
    { task: 'multilabel', classes, ...(others.length > 0 && { otherModels: namesOf(others) }) },
    because('rivalOutput', others),
  );
  return positive === undefined
    ? { ...whole, notices: [message('setsJudgedWhole', [], 'positive'), ...whole.notices] }
    : { ...amended(whole, { positive }), target: targetOfLabel(positive, columns), required: columns, notices: [] };
}
