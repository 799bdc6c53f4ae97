import type { Condition } from '../../model/condition';
import { doubleBelow } from '../../model/floats';
import type { Sources } from '../measures/statistic';
import { agreementOutcomes, pairOutcomes } from '../measures/row-outcomes';
import type { Dataset } from '../roles/dataset';
import { finiteMean } from '../roles/model/separation';
import { scaleOf } from '../roles/model/score-scale';
import { asCategory } from '../table/as-category';
import { evaluate, onFormulas, type Formula } from '../table/formula';
import { spellingsOf } from '../table/statistics';
import { isNumber, missingCode, type Codes, type Column, type Table } from '../table/table';
import { presentCondition } from '../table/where-values';

const { of, plus, minus, over, exp, atLeast, choose, isUpTo, orElse } = onFormulas;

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

function readingsOf(value: Formula): Formula[] {
  const negated = atLeast(minus(0, atLeast(value, -mostLogit)), -mostLogit);
  const scales = [value, over(value, 100), over(1, plus(1, exp(negated)))];
  return [...scales, ...scales.map((scale) => minus(1, scale)), minus(0, value)];
}

export interface TargetSources extends Sources {
  /** The columns whose values were taken for one of two classes, with the flag of any other value. */
  readonly unknownLabels: Map<string, Formula>;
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
  const unknownLabels = new Map<string, Formula>();

  function plainNumbers(values: Float64Array): Formula {
    const own = columnOf(values);
    // Two models may agree on every row of the sample, so a column that has another role is never taken.
    const others = table.columns.filter(({ name }) => ![...names.values()].includes(name));
    for (const column of [...(own ? [own] : []), ...others].filter(isNumber)) {
      const isSafe = !isFilled && due?.required.includes(column.name);
      const value = isSafe ? { column: column.name } : choose(isPresent(column), { column: column.name }, NaN);
      const found = firstFor(values, column === own ? readingsOf(value) : [value]);
      if (found) return found;
    }
    return (own && !isNumber(own) && firstFor(values, [isLevel(own, (row) => values[row] === 1)])) || NaN;
  }

  function isLevel(column: Column, isOn: (row: number) => boolean, fallback: string[] = []): Formula {
    const category = asCategory(column);
    const codes = [...new Set(category.codes.filter((code, row) => code !== missingCode && isOn(row)))];
    return { meets: [{ column: column.name, in: codes.length > 0 ? spellingsOf(category, codes) : fallback }] };
  }

  function plainClass(codes: Codes, code: number): Formula {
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
      unknownLabels.set(column.name, choose(flagOf(0), 0, choose(flagOf(1), 0, isPresent(column))));
    return firstFor(values, [flagOf(code)]) ?? NaN;
  }

  function plainAgreement(truth: Codes, predicted: Codes): Formula {
    const [left, right] = [columnOf(truth), columnOf(predicted)];
    if (classes?.classes.length === 2)
      return choose(plainClass(truth, 1), plainClass(predicted, 1), plainClass(predicted, 0));
    return (
      (left && right && firstFor(agreementOutcomes(truth, predicted, 1), [{ same: [left.name, right.name] }])) ?? NaN
    );
  }

  if (!isFilled) return { numbers: plainNumbers, isClass: plainClass, agree: plainAgreement, unknownLabels };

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
    unknownLabels,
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
