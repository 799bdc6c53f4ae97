import { maxIndex } from 'd3-array';
import type { Provenance } from '../../model/audit';
import type { Condition, TermCondition } from '../../model/condition';
import type { Message } from '../../model/message';
import type { Design } from '../table/design';
import type { Queries } from '../table/ranking';
import type { RowSet } from '../table/row-set';
import { namesOf, type CategoryColumn, type Codes, type NumberColumn, type Table } from '../table/table';
import { countCodes } from '../table/statistics';

export interface CategoryFeature extends CategoryColumn {
  /** Its two values say whether a row holds this word or item. */
  readonly term?: TermCondition;
  /** The size of the lexicon that the term was picked from. */
  readonly choices?: number;
  /** For a regrouped one-hot column: by code, the conditions on the source columns that hold and fail on that level. */
  readonly oneHot?: readonly ({ readonly on: Condition; readonly off: Condition } | undefined)[];
}

export type Feature = NumberColumn | CategoryFeature;

export interface ClassModel {
  /** Indices into `ClassTarget.classes`. */
  readonly predicted: Codes;
  /** The score of the positive class, NaN where missing. */
  readonly score?: Float64Array;
  /** By class, its probability, where the file has one for every class. */
  readonly probabilities?: readonly Float64Array[];
  /** With many classes: the probability of the predicted one. */
  readonly confidence?: Float64Array;
}

interface Compared {
  /** Where the baseline has rows of its own: 1 on each row for whose case it has one. The others are not compared. */
  readonly paired?: Uint8Array;
}

export interface ClassTarget extends Compared {
  readonly kind: 'classes';
  readonly classes: readonly string[];
  readonly positive?: number;
  readonly truth?: Codes;
  readonly model: ClassModel;
  readonly baseline?: ClassModel;
}

/** What a regression says of the spread of its truth. */
export interface Range {
  readonly interval?: { readonly lower: Float64Array; readonly upper: Float64Array };
  /** Lowest first. The prediction is among them. */
  readonly quantiles: readonly { readonly level: number; readonly values: Float64Array }[];
}

/** Regression, or with task `ranking` a score that orders the rows. */
export interface NumberTarget extends Compared {
  readonly kind: 'numbers';
  readonly truth?: Float64Array;
  readonly model: Float64Array;
  readonly baseline?: Float64Array;
  readonly range?: Range;
  readonly baselineRange?: Range;
}

/** A column audited with no model. Yes is 1 and no is 0. */
export interface FreeTarget extends Compared {
  readonly kind: 'outcome';
  readonly values: Float64Array;
  readonly baseline?: Float64Array;
  /** The values are no column: they are 1 where an answer or a set of labels is not the true one. */
  readonly areMistakes?: true;
  /** They are 1 where a prediction is missing. */
  readonly areGaps?: true;
  /** They are 1 where this column has no truth. With a baseline, `differences` says how far the two models lie apart. */
  readonly truthGaps?: { readonly column: string; readonly differences?: Float64Array };
  /** They judge a model, so a row without one lacks a result, as one without a prediction does. */
  readonly areScores?: boolean;
  /** Its name says that higher is better. */
  readonly isMerit: boolean;
  /** It is the model's own output, since the truth has not come yet. With labels, `label` is the one that is counted. */
  readonly awaitsTruth?: { readonly label?: string };
}

export type Target = ClassTarget | NumberTarget | FreeTarget;

/** The rows to work on, with their roles settled. Every array has one entry for each row of `table`. */
export interface Dataset extends Readonly<
  Pick<Provenance, 'skippedRows' | 'roles' | 'scope' | 'leftOut' | 'baselineScope' | 'part' | 'parts' | 'notices'>
> {
  /** All of the file's columns, as they were read. Printed conditions are matched against this. */
  readonly table: Table;
  /** Where rows were left out: each kept row's index in the file. */
  readonly fileRows?: Uint32Array;
  readonly features: readonly Feature[];
  readonly target: Target;
  /** For rules, where there is a split. */
  readonly testRows?: RowSet;
  /** The model's or the baseline's outputs that some row lacks. */
  readonly lacking?: readonly string[];
  /** Some rows have a prediction and no truth, and do not plainly wait for it. */
  readonly lacksTruth?: true;
  readonly isPairingDoubtful?: true;
  /** Where the audit has a reference. Only the `periods` view holds its rows. */
  readonly reference?: { readonly conditions?: Condition[]; readonly rows?: RowSet };
  /** The conditions on the rows before any was skipped, and the columns in which a row then needs a value. */
  readonly due?: { readonly scope: readonly Condition[]; readonly required: readonly string[] };
  readonly design: Design;
  readonly queries?: Queries;
  /** The metric has one outcome for each query. */
  readonly isPerQuery?: boolean;
}

/** The scores that order the rows, and their true relevance, where the target has both. */
export function rankingOf(target: Target): [scores: Float64Array, relevances: Float64Array] | undefined {
  if (target.kind === 'outcome' || !target.truth) return undefined;
  if (target.kind === 'numbers') return [target.model, target.truth];
  const { model, truth, positive } = target;
  return model.score && [model.score, new Float64Array(truth.length).map((_, row) => +(truth[row] === positive))];
}

/** The class that a model predicts most often. */
export function commonestClass({ classes, model }: ClassTarget): number {
  return maxIndex(countCodes(model.predicted, classes.length + 1).subarray(0, classes.length));
}

export function withoutFeatures(dataset: Dataset, dropped: readonly Feature[], reason: Message): Dataset {
  const { roles } = dataset;
  const features = dataset.features.filter((feature) => !dropped.includes(feature));
  const excluded = [...roles.excluded, ...dropped.map(({ name }) => ({ column: name, reason }))];
  return { ...dataset, features, roles: { ...roles, features: namesOf(features), excluded } };
}

export const awaitsTruth = ({ target }: Dataset): boolean =>
  target.kind === 'outcome' && target.awaitsTruth !== undefined;
