import { sort, union } from 'd3-array';
import { message, UserError, type Answer } from '../../../model/message';
import type { AuditOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { labelCount } from '../../table/labels';
import { isProbability, memoised } from '../../table/statistics';
import { isNumber, namesOf, type Column } from '../../table/table';
import { isScoreFor } from './agreement';
import type { ClassColumns } from './class-columns';
import { hintsOf, isNamedOutput } from '../columns/column-names';
import { gatherEvidence, isNamedTruth, isUnnamed, ruledOut, type Evidence } from './evidence';
import { familyOf, type Relative } from './family';
import { givenColumn, isDenied, none } from '../columns/given';
import { areOneModel, leadAmong, outputOf, type Output } from './outputs';
import { clearLead, readingOf, readingsOf, type Reading } from './readings';

/** One model's columns; it has at least one of the two. */
export interface OutputColumns {
  readonly prediction?: Column;
  readonly score?: Column;
  /** The probabilities that the score is one of. */
  readonly set?: ClassColumns;
}

export interface ModelColumns extends OutputColumns {
  readonly truth?: Column;
  readonly isByValues: boolean;
  /** For a question about the truth. */
  readonly candidates: () => Answer[];
  readonly family: readonly Relative[];
}

/** A column given as the prediction may hold probabilities, and is then the score. */
export function asOutput(column: Column, truth: Column | undefined, options: AuditOptions): OutputColumns {
  const { score, prediction } = hintsOf(column);
  const wantsClasses =
    score > 0 || options.task === 'classification' || (options.threshold ?? options.metric) !== undefined;
  const isScore = !isNumber(column)
    ? score > prediction + 1
    : truth
      ? isScoreFor(truth, column)
      : isProbability(column) && wantsClasses;
  return isScore && options.task !== 'regression' ? { score: column } : { prediction: column };
}

const asAnswer = ({ truth, output, fit }: Reading): Answer => ({
  value: truth.column.name,
  detail: fit && fit.agreement >= 0.1 ? message('followsOutput', [output.column.name, fit.agreement]) : undefined,
});

/** People add their predictions last, which settles what the values leave open: they seldom tell which follows which. */
function noPrediction(outputs: readonly Output[], pool: readonly Column[], needsTruth: boolean): UserError {
  const promise = ({ column, asOutput: points, reading }: Output): number =>
    points + (reading?.points ?? 0) + (clearLead * pool.indexOf(column)) / pool.length;
  const ordered = sort(outputs, (output) => -promise(output)).map(({ column }) => column);
  return new UserError('noPrediction', [needsTruth], 'prediction').offering(namesOf([...union(ordered, pool)]));
}

/** Options first; otherwise the clear winner among the readings, or one question. `pool` may have a role. */
export function findModelColumns(
  input: Input,
  pool: readonly Column[],
  options: AuditOptions,
  needsTruth: boolean,
): ModelColumns {
  const { table } = input;
  const roles = ['truth', 'prediction', 'score'] as const;
  const [truth, prediction, score] = roles.map((role) => givenColumn(table, options[role]));
  if (truth && [prediction, score].includes(truth)) throw new UserError('truthIsOutput', [truth.name], 'truth');
  const given = [truth, prediction, score].flatMap((column, at) => (column ? [[column, roles[at]] as const] : []));
  const all = gatherEvidence(input, pool, new Map(given));
  const fixed = all.find(({ column }) => column === truth);
  const likeliest = memoised((evidence: Evidence) =>
    isDenied(table, options.truth) ? [] : readingsOf(evidence, all).filter(({ points }) => points > 0),
  );
  const read = (evidence: Evidence): Output => {
    const best = likeliest(evidence).at(0);
    return outputOf(evidence, fixed && !best?.isLinked ? readingOf(evidence, fixed, all) : best, likeliest(evidence));
  };
  const isOpen = ({ isBelieved, reading, isScore }: Output): boolean =>
    isBelieved &&
    (!fixed || reading?.truth === fixed) &&
    !isDenied(table, isScore ? options.score : options.prediction);

  const named = all.filter((evidence) => !isUnnamed(evidence)).map(read);
  const own = named.find(({ column }) => column === (prediction ?? score));
  // A given score goes with the labels that are named alike, or else with plain ones.
  const labels = named.filter(
    (other) => other !== own && isOpen(other) && !other.isScore && isNamedOutput(other.column),
  );
  const labelsBy = (tag: string): Output | undefined => leadAmong(labels.filter((other) => other.tag === tag));
  const chosen = !own ? leadAmong(named.filter(isOpen)) : prediction ? own : (labelsBy(own.tag) ?? labelsBy('') ?? own);
  const unnamed = chosen ? [] : all.filter((other) => other.asOutput > ruledOut && isUnnamed(other)).map(read);
  const lead = chosen ?? leadAmong(unnamed.filter(isOpen));
  const others = pool.filter((column) => column !== truth);
  if (!lead) throw noPrediction([...named, ...unnamed], others, needsTruth);

  // A model that always says the same follows nothing, but its score may.
  const guide =
    (labelCount(lead.sample()) === 1 && named.find((other) => other.isScore && areOneModel(lead, other))) || lead;
  const evidence = all.find(({ column }) => column === guide.column) ?? guide;
  const candidates = (): Answer[] => readingsOf(evidence, all, Infinity).map(asAnswer);
  const [best, next] = fixed ? [] : likeliest(evidence);
  if (best && best.points - (next?.points ?? 0) < clearLead) {
    const orNone = needsTruth ? [] : [{ value: none, detail: message('withoutTruth') }];
    throw new UserError('truthInDoubt', [], 'truth').offering(candidates().toSpliced(4, 0, ...orNone));
  }
  const actual = fixed ?? best?.truth;
  const family = familyOf(lead, actual, named, all);
  const isScore = lead.column === score || (lead.set && !prediction);
  return {
    prediction: options.prediction === undefined ? family.find(({ isLabels }) => isLabels)?.column : undefined,
    set: lead.column === score ? undefined : lead.set,
    ...(isScore ? { score: lead.column } : asOutput(lead.column, actual?.column, options)),
    ...(score && { score }),
    truth: actual?.column,
    isByValues: best !== undefined && !best.isLinked && !isNamedTruth(best.truth),
    candidates,
    family,
  };
}
