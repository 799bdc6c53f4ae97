import { UserError } from '../../../model/message';
import { byName } from '../../table/order';
import { isProbability } from '../../table/statistics';
import { areTwins } from './agreement';
import { hasPlainName, hintsOf, isForecast, modelTag } from '../columns/column-names';
import { isNamedTruth, isSure, outputPoints, type Evidence } from './evidence';
import { believedFrom, faintPoints, plainAgreement, type Reading } from './readings';

/** A column as a model's output, with its likeliest truth if any is likelier than none. */
export interface Output extends Evidence {
  readonly reading?: Reading;
  /** With each truth that is likelier than none, the likeliest first, even where one was given. */
  readonly readings: readonly Reading[];
  readonly isScore: boolean;
  readonly isBelieved: boolean;
  /** Tells one model's columns from another's. */
  readonly tag: string;
}

export function outputOf(evidence: Evidence, reading: Reading | undefined, readings: readonly Reading[]): Output {
  const { column, set, asOutput } = evidence;
  const { score, prediction } = hintsOf(column);
  const isScore = reading?.fit ? reading.fit.as === 'score' : isProbability(column) || (score === 2 && prediction < 2);
  // A sure name needs no truth to bear it out, but one that is named must not speak against it.
  const isUnopposed = asOutput === outputPoints.tagged && !(reading && isNamedTruth(reading.truth));
  const isBelieved = asOutput === outputPoints.plain || isUnopposed || (reading?.belief ?? 0) >= believedFrom;
  const tag = modelTag(set ?? column, reading?.truth.column);
  return { ...evidence, reading, readings, isScore: isScore || set !== undefined, isBelieved, tag };
}

/** Only a name can tie an output to a truth of its own. */
function isSameTarget({ reading: left }: Output, { reading: right }: Output): boolean {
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

type Claim = (output: Output, at: number, rivals: readonly Output[]) => boolean;

const isPlain = ({ asOutput }: Output): boolean => asOutput === outputPoints.plain;
const hasNamedTruth = ({ reading }: Output): boolean => reading !== undefined && isNamedTruth(reading.truth);

/** Each list has its weightiest claim first. How well a model does has no say: a better one is no likelier to be meant. */
const claimsOfTarget: readonly Claim[] = [
  isSure,
  // `sales` beside `predicted_sales` is as well named as `actual_temp`.
  (output, _, rivals) => hasNamedTruth(output) || (output.reading?.isLinked === true && rivals.some(hasNamedTruth)),
  ({ reading }) => reading !== undefined && isNamedTruth(reading.truth) && hasPlainName(reading.truth.column),
  isPlain,
  ({ reading }) => reading?.isWitnessed === true,
];
const claimsOfModel: readonly Claim[] = [
  isSure,
  ({ isScore, reading }) => !isScore && (!reading || reading.fit !== undefined),
  (output) => output.tag === '' || isPlain(output),
  isPlain,
  ({ reading }) => reading !== undefined && reading.points > faintPoints,
  ({ column }) => hintsOf(column).words.includes('final'),
  ({ column }) => !hintsOf(column).has('earlier'),
  ({ column, isScore }) => isScore && isProbability(column),
];

/** The one that fits best comes first. */
const strongest = (outputs: readonly Output[], claims: readonly Claim[]): Output[] =>
  claims
    .reduce((left, holds) => (left.some(holds) ? left.filter(holds) : left), outputs)
    .toSorted((a, b) => plainAgreement(b.reading) - plainAgreement(a.reading) || byName(a.column, b.column));

function ask(code: 'severalModels' | 'severalTargets', outputs: readonly Output[]): UserError {
  return new UserError(code, [], 'prediction').offering([...new Set(outputs)].map(({ column }) => column.name));
}

/** The one to audit: first the target, and then the model. Where several have an equal claim, the user is asked. */
export function leadAmong(believed: readonly Output[]): Output | undefined {
  const isTruth = ({ column }: Output): boolean =>
    believed.some((other) => isSure(other) && other.reading?.truth.column === column);
  // Forecasts are often the inputs of a model that is named after its truth.
  const hasOwn = believed.some((other) => isSure(other) && other.reading?.isLinked && !isForecast(other.column));
  const isInput = (output: Output): boolean => hasOwn && isForecast(output.column) && !hasNamedTruth(output);
  const outputs = believed.filter((output) => !isTruth(output) && !isInput(output));
  const claimants = strongest(outputs, claimsOfTarget);
  const modelsOf = (first: Output): Output[] => outputs.filter((other) => isSameTarget(first, other));
  const targets = claimants
    .filter((output, at) => claimants.findIndex((other) => isSameTarget(output, other)) === at)
    .map((first) => strongest(modelsOf(first), claimsOfModel));
  const doubt = ({ reading, column }: Output): number => +(reading?.fit?.isTurned ?? false) + +isForecast(column);
  const straightFirst = targets.flat().sort((a, b) => doubt(a) - doubt(b) || byName(a.column, b.column));
  const linked = outputs.filter(({ reading, isScore }) => reading?.isLinked && !isScore);
  if (targets.length > 1) throw ask('severalTargets', [...straightFirst, ...linked]);
  const models = (targets.at(0) ?? []).filter((other, at, [first]) => at === 0 || !areOneModel(first, other));
  if (models.length <= 1) return models.at(0);
  const older = outputs.filter((other) => hintsOf(other.column).has('earlier') && other.isScore === models[0].isScore);
  throw ask('severalModels', [...models, ...older]);
}
