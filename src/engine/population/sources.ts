import type { Condition } from '../../model/condition';
import { doubleBelow } from '../../model/floats';
import type { Sources } from '../measures/statistic';
import { agreementOutcomes, pairOutcomes } from '../measures/row-outcomes';
import type { Dataset } from '../roles/dataset';
import { finiteMean } from '../roles/model/separation';
import { scaleOf } from '../roles/model/score-scale';
import { asCategory } from '../table/as-category';
import { evaluate, largestValue, onFormulas, type Formula } from '../table/formula';
import { isWithinUnit, probabilitySlack, spellingsOf } from '../table/statistics';
import { isNumber, missingCode, type Codes, type Column, type Table } from '../table/table';
import { presentCondition } from '../table/where-values';

const { of, plus, minus, times, over, abs, exp, atLeast, choose, isUpTo, orElse } = onFormulas;

export const not = (flag: Formula): Formula => choose(flag, 0, 1);

/** That a cell holds a usable value, whether or not any of the sample's lacks one. */
export function presence(column: Column): Condition {
  const mayBeInfinite = isNumber(column) && column.missingAs?.includes('NaN');
  return mayBeInfinite
    ? { column: column.name, gt: -Number.MAX_VALUE, le: Number.MAX_VALUE, label: `${column.name} is finite` }
    : presentCondition(column);
}

const isClose = (left: number, right: number): boolean =>
  Number.isFinite(left) ? Math.abs(left - right) <= 1e-9 * Math.max(1, Math.abs(left)) : !Number.isFinite(right);

/** Whether the formula gives these values on the sample. None is used unless it does. */
export const reproduces = (table: Table, formula: Formula, values: Float64Array): boolean =>
  evaluate(table, formula).every((value, row) => isClose(value, values[row]));

/** Beyond this logit a probability is 0 or 1 to all purposes, and `exp` could overflow. */
const mostLogit = 60;

/** Finding the likeliest class takes a comparison for each pair. */
const mostRanked = 30;

function readingsOf(value: Formula): Formula[] {
  const negated = atLeast(minus(0, atLeast(value, -mostLogit)), -mostLogit);
  const scales = [value, over(value, 100), over(1, plus(1, exp(negated)))];
  return [...scales, ...scales.map((scale) => minus(1, scale)), minus(0, value)];
}

export interface TargetSources extends Sources {
  /** By column, the flag of a value that the sample has none of, and that would refuse a file. */
  readonly unusable: Map<string, { flag: Formula; code: 'unknownLabels' | 'noProbabilities' | 'hugeValues' }>;
}

/**
 * Finds how the target's arrays follow from the table's columns, by trying the ways in which roles are read.
 * `isFilled`: where the model gave nothing it gave a wrong class or the mean, and a baseline agrees with it.
 */
export function sourcesOf({ table, target, roles, due }: Dataset, isFilled = false): TargetSources {
  const classes = target.kind === 'classes' ? target : undefined;
  const names = new Map<unknown, string | null | undefined>(
    target.kind === 'classes'
      ? [
          [target.truth, roles.truth],
          [target.model.predicted, roles.prediction ?? roles.score],
          [target.model.score, roles.score],
          [target.baseline?.predicted, roles.baseline],
          [target.baseline?.score, roles.baseline],
        ]
      : target.kind === 'numbers'
        ? [
            [target.truth, roles.truth],
            [target.model, roles.prediction],
            [target.baseline, roles.baseline],
          ]
        : [
            [target.values, roles.outcome],
            [target.baseline, roles.baseline],
          ],
  );
  const columnOf = (array: unknown): Column | undefined => table.columns.find(({ name }) => name === names.get(array));
  const isPresent = (column: Column): Formula => ({ meets: [presence(column)] });
  const firstFor = (values: Float64Array, formulas: readonly Formula[]): Formula | undefined =>
    formulas.find((formula) => reproduces(table, formula, values));
  const unusable: TargetSources['unusable'] = new Map();
  const { probabilities = [], score } = classes?.model ?? {};
  const chances = [score, classes?.baseline?.score, ...probabilities];

  function guard(column: Column, values: Float64Array, found: Formula): void {
    const isChance = chances.includes(values) && isWithinUnit({ values });
    const isUsable = isChance
      ? isUpTo(abs(minus(found, 0.5)), 0.5 + probabilitySlack)
      : isUpTo(abs({ column: column.name }), largestValue);
    const flag = choose(isPresent(column), orElse(not(isUsable), 0), 0);
    unusable.set(column.name, { flag, code: isChance ? 'noProbabilities' : 'hugeValues' });
  }

  function plainNumbers(values: Float64Array): Formula {
    if (classes && values === classes.model.confidence && probabilities.length > 0)
      return probabilities.reduce(
        (others: Formula, own, code) => choose(plainClass(classes.model.predicted, code), plainNumbers(own), others),
        NaN,
      );
    const own = columnOf(values);
    // Two models may agree on every row of the sample, so a column that has another role is never taken.
    const taken = [...names.values()].filter((name) => name !== roles.score || !probabilities.includes(values));
    const others = table.columns.filter(({ name }) => !taken.includes(name));
    for (const column of [...(own ? [own] : []), ...others].filter(isNumber)) {
      const isSafe = !isFilled && due?.required.includes(column.name);
      const value = isSafe ? { column: column.name } : choose(isPresent(column), { column: column.name }, NaN);
      const found = firstFor(values, column === own ? readingsOf(value) : [value]);
      if (!found) continue;
      guard(column, values, found);
      return found;
    }
    return (own && !isNumber(own) && firstFor(values, [isLevel(own, (row) => values[row] === 1)])) || NaN;
  }

  function isLevel(column: Column, isOn: (row: number) => boolean, fallback: string[] = []): Formula {
    const category = asCategory(column);
    const codes = [...new Set(category.codes.filter((code, row) => code !== missingCode && isOn(row)))];
    return { meets: [{ column: column.name, in: codes.length > 0 ? spellingsOf(category, codes) : fallback }] };
  }

  /** Where no column holds the predicted class, it is the first of the likeliest. */
  const isLikeliest = (codes: Codes): boolean =>
    codes === classes?.model.predicted &&
    probabilities.length > 2 &&
    probabilities.length <= mostRanked &&
    !roles.prediction;
  let ofClasses: Formula[] | undefined;

  function likeliest(code: number): Formula {
    const all = (ofClasses ??= probabilities.map(plainNumbers));
    return all
      .flatMap((other, at) => (at === code ? [] : at < code ? not(isUpTo(all[code], other)) : isUpTo(other, all[code])))
      .reduce((left, right) => times(left, right));
  }

  function plainClass(codes: Codes, code: number): Formula {
    if (isLikeliest(codes)) return likeliest(code);
    const column = columnOf(codes);
    if (!classes || !column) return NaN;
    const values = pairOutcomes(codes, codes, (own) => +(own === code));
    const isCut =
      codes !== classes.truth &&
      isNumber(column) &&
      (column.name === roles.score || asCategory(column).levels.length > classes.classes.length + 1);
    if (isCut) {
      const thresholds = [roles.threshold, scaleOf(column).threshold].filter((each) => each !== undefined);
      const cuts = thresholds.flatMap((threshold): Formula[] => [
        { meets: [{ column: column.name, gt: doubleBelow(threshold) }] },
        ...readingsOf({ column: column.name }).map((score) => isUpTo(of(threshold), score)),
      ]);
      return (
        firstFor(
          values,
          cuts.flatMap((cut) => [cut, not(cut)]),
        ) ?? NaN
      );
    }
    const flagOf = (wanted: number): Formula =>
      isLevel(column, (row) => codes[row] === wanted, [classes.classes[wanted]]);
    if (classes.classes.length === 2)
      unusable.set(column.name, {
        flag: choose(flagOf(0), 0, choose(flagOf(1), 0, isPresent(column))),
        code: 'unknownLabels',
      });
    return firstFor(values, [flagOf(code)]) ?? NaN;
  }

  function plainAgreement(truth: Codes, predicted: Codes): Formula {
    const [left, right] = [columnOf(truth), columnOf(predicted)];
    if (isLikeliest(predicted))
      return probabilities.reduce(
        (others: Formula, _, code) => choose(plainClass(truth, code), likeliest(code), others),
        0,
      );
    if (classes?.classes.length === 2)
      return choose(plainClass(truth, 1), plainClass(predicted, 1), plainClass(predicted, 0));
    return (
      (left && right && firstFor(agreementOutcomes(truth, predicted, 1), [{ same: [left.name, right.name] }])) ?? NaN
    );
  }

  if (!isFilled) return { numbers: plainNumbers, isClass: plainClass, agree: plainAgreement, unusable };

  const whereGiven = (
    codes: Codes,
    plain: Formula,
    ofModel: () => Formula,
    ofBaseline: (own: Codes) => Formula,
  ): Formula => {
    const column = columnOf(codes);
    if (!classes || !column || codes === classes.truth) return plain;
    return choose(
      isPresent(column),
      plain,
      codes === classes.model.predicted ? ofModel() : ofBaseline(classes.model.predicted),
    );
  };
  const filled: TargetSources = {
    unusable,
    numbers(values) {
      const [own, baseline] =
        target.kind === 'numbers' ? [target.model, target.baseline] : [classes?.model.score, classes?.baseline?.score];
      const usual = finiteMean((target.kind === 'numbers' && target.truth) || values);
      return orElse(plainNumbers(values), own && values === baseline ? filled.numbers(own) : usual);
    },
    isClass: (codes, code) =>
      whereGiven(
        codes,
        plainClass(codes, code),
        () => (classes?.truth ? not(plainClass(classes.truth, code)) : 0),
        (own) => filled.isClass(own, code),
      ),
    agree: (truth, predicted) =>
      whereGiven(
        predicted,
        plainAgreement(truth, predicted),
        () => 0,
        (own) => filled.agree(truth, own),
      ),
  };
  return filled;
}
