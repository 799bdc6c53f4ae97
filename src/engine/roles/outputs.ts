import { UserError } from '../../model/message';
import { byName } from '../table/order';
import { isProbability } from '../table/statistics';
import { areTwins } from './agreement';
import { hintsOf, modelTag } from './column-names';
import { outputPoints, truthPoints, type Evidence } from './evidence';
import { believedFrom, plainAgreement, type Reading } from './readings';

/** A column as a model's output, with its likeliest truth if any is likelier than none. */
export interface Output extends Evidence {
  readonly reading?: Reading;
  readonly isScore: boolean;
  readonly isBelieved: boolean;
  /** Tells one model's columns from another's. */
  readonly tag: string;
}

export function outputOf(evidence: Evidence, reading: Reading | undefined): Output {
  const { column, set, asOutput } = evidence;
  const { score, prediction } = hintsOf(column);
  const isScore = reading?.fit ? reading.fit.as === 'score' : isProbability(column) || (score === 2 && prediction < 2);
  // A sure name needs no truth to bear it out, but one that is named must not speak against it.
  const isUnopposed = asOutput === outputPoints.tagged && !(reading && reading.truth.asTruth >= truthPoints.usual);
  return {
    ...evidence,
    reading,
    isScore: isScore || set !== undefined,
    isBelieved: asOutput === outputPoints.plain || isUnopposed || (reading?.belief ?? 0) >= believedFrom,
    tag: modelTag(set ?? column, reading?.truth.column),
  };
}

/** Only a name can tie an output to a truth of its own. */
export function isSameTarget({ reading: left }: Output, { reading: right }: Output): boolean {
  if (!left || !right || left.truth === right.truth || !(left.isLinked || right.isLinked)) return true;
  return areTwins(left.truth.sample(), right.truth.sample());
}

/** Two models may differ by a constant, while one model in two units has a truth for each. */
export function areOneModel(left: Output, right: Output): boolean {
  if (left.tag === right.tag && (left.isScore || right.isScore)) return isSameTarget(left, right);
  const [own, other] = [left.reading, right.reading];
  const differ =
    own?.fit?.as === 'numbers' && own.truth === other?.truth && plainAgreement(own) !== plainAgreement(other);
  return !differ && areTwins(left.sample(), right.sample());
}

/** The weightiest first. How well a model does has no say: a better one is no likelier to be meant. */
const claimsToLead: readonly ((output: Output) => boolean)[] = [
  ({ asOutput }) => asOutput >= outputPoints.tagged,
  ({ isScore, reading }) => !isScore && (!reading || reading.fit !== undefined),
  ({ asOutput, tag }) => tag === '' || asOutput === outputPoints.plain,
  ({ asOutput }) => asOutput === outputPoints.plain,
  ({ reading }) => reading?.isWitnessed === true && reading.isLinked,
  ({ column }) => !hintsOf(column).has('earlier'),
  ({ column, isScore }) => isScore && isProbability(column),
];

const rankOf = (output: Output): number => claimsToLead.reduce((rank, holds) => 2 * rank + +holds(output), 0);

/** The one to audit. Where several have an equal claim, the user is asked. */
export function leadAmong(outputs: readonly Output[]): Output | undefined {
  const best = Math.max(...outputs.map(rankOf));
  const equals = outputs.filter((output) => rankOf(output) === best).sort((a, b) => byName(a.column, b.column));
  const isOneTarget = equals.every((other) => isSameTarget(equals[0], other));
  const promise = ({ reading }: Output): number => (isOneTarget ? plainAgreement(reading) : +!reading?.fit?.isTurned);
  equals.sort((a, b) => promise(b) - promise(a));
  const models = equals.filter((other, at) => at === 0 || !areOneModel(equals[0], other));
  if (models.length < 2) return models.at(0);
  const answers = models.map(({ column }) => column.name);
  throw new UserError(isOneTarget ? 'severalModels' : 'severalTargets', [], 'prediction').offering(answers);
}
