import { valueTypeOf } from '../../../model/notation';
import type { Input } from '../../table/input';
import { labelsOf } from '../../table/labels';
import { memoised, sampleRows } from '../../table/statistics';
import { isNumber, takeColumn, type Column } from '../../table/table';
import { areTwins, fitOf } from './agreement';
import { centresOf, namedFamilies } from './bounds';
import { classSetsIn, isScoreStem, type ClassColumns } from './class-columns';
import { hasPlainName, hintsOf, isAbout, isNamedOutput, soundsLikeModelScore } from '../columns/column-names';
import { actsAsOutput } from './relations';
import { toolRolesOf, type ToolRole } from './tool-roles';

/** What speaks for a column's role before it is paired with another. Points add up like log odds. */
export interface Evidence {
  readonly column: Column;
  /** Its values on the rows that pairs are measured on. */
  readonly sample: () => Column;
  readonly asTruth: number;
  readonly asOutput: number;
  /** The probabilities of every class, for which it stands. */
  readonly set?: ClassColumns;
  /** It is part of a model's output, though not one to audit. */
  readonly isPart: boolean;
}

export const ruledOut = -Infinity;
export const truthPoints = { decoy: -2.5, unnamed: 0, possible: 1.5, usual: 4.5, sure: 7.5 };
export const outputPoints = { decoy: -4.5, unnamed: -2, suspect: 0, vague: 2, likely: 3.5, tagged: 4, plain: 6 };

export const isSure = ({ asOutput }: Evidence): boolean => asOutput >= outputPoints.tagged;
export const isNamedTruth = ({ asTruth }: Evidence): boolean => asTruth >= truthPoints.usual;
/** Nothing in its name speaks for an output, so it may be a feature. */
export const isUnnamed = ({ asOutput }: Evidence): boolean => asOutput < outputPoints.vague;

export const samplesOf = (all: readonly Evidence[]): Column[] => all.map(({ sample }) => sample());

/** Enough to hold a few dozen rows of a rare class. */
const sampleSize = 20_000;

const mostAnchors = 10;

/** What the rest of the file says of a column. */
interface Company extends Pick<Evidence, 'column' | 'set' | 'isPart'> {
  /** From an option, the join or the tool that wrote the file. */
  readonly role?: ToolRole;
  readonly isBound: boolean;
  /** Bounds are named after it. */
  readonly isCentre: boolean;
}

function asOutput({ column, role, set, isPart, isBound, isCentre }: Company, pool: readonly Column[]): number {
  const { truth, prediction, score, has } = hintsOf(column);
  if (role === 'prediction' || role === 'score') return outputPoints.plain;
  if (role === 'truth' || isPart || valueTypeOf(column) === 'date' || (isBound && !isCentre)) return ruledOut;
  if (set || isNamedOutput(column))
    return hintsOf(set ?? column).subject.length > 0 || (set && !isScoreStem(set.name))
      ? outputPoints.tagged
      : outputPoints.plain;
  if (isCentre || role === 'likely') return outputPoints.likely;
  if (truth === 3 || column.kind === 'text' || column.kind === 'date' || (has('derived') && prediction === 0))
    return ruledOut;
  // `fraud_score` is a score of `fraud`.
  const isScoreOf = (other: Column): boolean =>
    other !== column && isAbout(column, other) && soundsLikeModelScore(column, other);
  if (prediction === 1 || soundsLikeModelScore(column) || (score > 0 && pool.some(isScoreOf)))
    return outputPoints.vague;
  return has('decoy') ? outputPoints.decoy : role === 'suspect' ? outputPoints.suspect : outputPoints.unnamed;
}

function asTruth({ column, role, set, isPart, isBound, isCentre }: Company, { joinedColumns = [] }: Input): number {
  const { truth, has, words } = hintsOf(column);
  const { decoy, unnamed, possible, usual, sure } = truthPoints;
  if (role === 'truth') return sure;
  const isOutput = role === 'prediction' || role === 'score' || set || isPart || isNamedOutput(column);
  // A month or a quarter can be a class, but only its name says so.
  const isNamedOnly = column.kind === 'text' || column.kind === 'date';
  if (isOutput || valueTypeOf(column) === 'date' || (isNamedOnly && truth < 2)) return ruledOut;
  // A bare `class` says more than `vehicle_class`.
  const byName =
    [unnamed, hasPlainName(column) && words.length === 1 ? 2 * possible : possible, usual, sure][truth] +
    (has('decoy') && truth < 2 ? decoy : 0);
  // A truth stands in the joined file, or before a tool's prediction.
  const isJoined = joinedColumns.includes(column.name);
  const isPlaced = role === 'beforePrediction' || (isJoined && truth > 0);
  const place = isJoined && joinedColumns.length === 1 ? usual : isPlaced ? possible : 0;
  return byName + place - (isBound || isCentre ? usual : 0);
}

/** `ennuste_Ridge` beside `ennuste_XGBoost`: their names differ in one part, and their values agree. */
function areSiblings(model: Evidence, other: Evidence, features: readonly Evidence[]): boolean {
  const [own, theirs] = [model, other].map(({ column }) => column.name.split(/[\s_.-]+/));
  const { truth, has } = hintsOf(other.column);
  if (own.length < 2 || own.length !== theirs.length || truth > 1 || has('decoy', 'derived')) return false;
  const differing = own.filter((part, at) => part !== theirs[at]);
  // `price_list` is no sibling of `price_predicted`, whose own part says what it is, and not whose.
  if (differing.length !== 1 || hintsOf({ name: differing[0] }).has('surePrediction', 'sureScore')) return false;
  const [output, values] = [model.sample(), other.sample()];
  const fit = fitOf(output, values);
  if (!fit || fit.as === 'score' || fit.agreement < 0.5) return false;
  // Where the part that they share is the truth's name, it may be an input such as `list_price`, and its values decide.
  if (!features.some(({ column, asTruth }) => column !== other.column && asTruth >= 0 && isAbout(other.column, column)))
    return true;
  const inputs = samplesOf(features.filter(({ column }) => !isAbout(other.column, column)));
  return isNumber(values) && actsAsOutput(values, output, inputs);
}

/** `gpt-4o` beside `claude-3-opus`: each is named after a language model and no more, and they give the same labels. */
function judgesAmong(all: readonly Evidence[]): Evidence[] {
  const named = all.filter(({ column, asOutput: points }) => {
    const { has, words } = hintsOf(column);
    return points > ruledOut && has('llm') && (words.length === 1 || /\d/.test(column.name));
  });
  const labels = named.map(({ sample }) => labelsOf(sample())?.keys.toSorted().join());
  return named.filter((_, at) => labels[at] && labels.filter((other) => other === labels[at]).length > 1);
}

/** A submission and its answers call their column the same, and the join has renamed the second: `Survived (answers.csv)`. */
function namesakeRoles(
  { files }: Input,
  pool: readonly Column[],
  given: ReadonlyMap<Column, ToolRole>,
): [Column, ToolRole][] {
  const file = files.find(({ role }) => role === 'join')?.name;
  if (file === undefined || pool.some(isNamedOutput)) return [];
  return pool.flatMap((own): [Column, ToolRole][] => {
    const joined = pool.find(({ name }) => name === `${own.name} (${file})`);
    if (!joined || areTwins(own, joined)) return [];
    const truth = given.get(own) === 'truth' || given.get(joined) === 'prediction' ? own : joined;
    return [own, joined].map((column) => [column, column === truth ? 'truth' : 'prediction']);
  });
}

/** From each column's name, the tool that wrote the file, and the columns that it comes with. `given` roles overrule all. */
export function gatherEvidence(
  input: Input,
  pool: readonly Column[],
  given: ReadonlyMap<Column, ToolRole>,
): Evidence[] {
  const { table } = input;
  const rows = table.rowCount > sampleSize ? sampleRows(table.rowCount, sampleSize) : undefined;
  const sampleOf = memoised((column: Column) => (rows ? takeColumn(column, rows) : column));
  const families = namedFamilies(table.columns);
  const bounds: Column[] = families.flatMap((family) => family.bounds.map(({ column }) => column));
  const centres = families.flatMap((family) => centresOf(family, pool));
  const roles = new Map([...toolRolesOf(table.columns, centres), ...namesakeRoles(input, pool, given), ...given]);
  const sets = classSetsIn(pool, () =>
    pool.map((column) => (isNamedOutput(column) ? [] : (labelsOf(sampleOf(column))?.keys.toSorted() ?? []))),
  );

  const alone = [...new Set([...pool, ...given.keys()])].map((column): Evidence => {
    const role = roles.get(column);
    const set = sets.find(({ sources }) => sources.includes(column));
    const isPart = !given.has(column) && (role === 'part' || (set !== undefined && set.sources.at(-1) !== column));
    const [isBound, isCentre] = [bounds.includes(column), centres.includes(column)];
    const company = { column, role: isPart ? undefined : role, set, isPart, isBound, isCentre };
    const points = { asTruth: asTruth(company, input), asOutput: asOutput(company, pool) };
    return { column, sample: () => sampleOf(column), set, isPart, ...points };
  });
  const models = alone.filter((own) => isSure(own) && !own.set).slice(0, mostAnchors);
  const features = alone.filter(isUnnamed);
  const judges = judgesAmong(alone);
  const isSibling = (other: Evidence): boolean =>
    judges.includes(other) || models.some((model) => areSiblings(model, other, features));
  const siblings = alone.filter((other) => other.asOutput > ruledOut && !isSure(other) && isSibling(other));
  // One column that is named like a model may be its truth. Several are other models.
  const doubt = truthPoints.usual / (siblings.length > 1 ? 1 : 2);
  return alone.map((own) =>
    siblings.includes(own) ? { ...own, asOutput: outputPoints.tagged, asTruth: own.asTruth - doubt } : own,
  );
}
