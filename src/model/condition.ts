interface OnColumn {
  column: string;
  /** The column that this one-hot source column was regrouped into. `label` is then the whole wording. */
  of?: string;
  /** In a report: its values identify people and were left out, so it selects nothing. */
  withheld?: true;
}

/**
 * `gt < x <= le`. Dates are milliseconds since 1970 on the file's own clock; times of day and durations are seconds.
 * `label` is the whole wording, for those or a single value.
 */
export interface RangeCondition extends OnColumn {
  /** The range is of a text's characters, or of a list's items. */
  part?: 'length';
  gt?: number;
  le?: number;
  label?: string;
}

/** Lists every spelling that the file uses. `label` names the group that the values form. */
export interface ValuesCondition extends OnColumn {
  in: string[];
  label?: string;
  /** The column's other values, where naming those is shorter. It is wording only: `in` selects the rows. */
  except?: string[];
  /** In a cohort of a sampled table, whose values are not all known: any value but those of `except` meets it. */
  isOpen?: true;
}

export type DatePart = 'month' | 'weekday' | 'hour';

/** `in` holds entries of `datePartValues`, on the file's own clock. */
export interface PartCondition extends OnColumn {
  part: DatePart;
  in: string[];
  label?: string;
}

export interface MissingCondition extends OnColumn {
  missing: true;
}

/** A list holds this item. A missing list meets neither this nor its negation. */
export interface ItemCondition extends OnColumn {
  contains: string;
  negated?: true;
}

/** A text holds this word or these two, in any letter case; `model/words.ts` says what a word is. */
export interface WordCondition extends OnColumn {
  word: string;
  negated?: true;
}

export type TermCondition = ItemCondition | WordCondition;

export type Condition = RangeCondition | ValuesCondition | PartCondition | MissingCondition | TermCondition;

/** What a reader sees as one condition. Only a regrouped one-hot column needs more than one entry. */
export type Term = Condition[];

export const datePartValues: Record<DatePart, readonly string[]> = {
  month: 'January February March April May June July August September October November December'.split(' '),
  weekday: 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' '),
  hour: Array.from({ length: 24 }, (_, hour) => String(hour)),
};

export function isRange(condition: Condition): condition is RangeCondition {
  return !('in' in condition) && !('missing' in condition) && !isTerm(condition);
}

export const isTerm = (condition: Condition): condition is TermCondition =>
  'contains' in condition || 'word' in condition;

export const isDatePart = (condition: Condition): condition is PartCondition =>
  'part' in condition && 'in' in condition;

/** What of its column a condition tests, where that is not the value itself. */
export function aspectOf(condition: Condition): string | undefined {
  if (isTerm(condition)) return `has ${'word' in condition ? condition.word.toLowerCase() : condition.contains}`;
  return 'part' in condition ? condition.part : undefined;
}

/** The name under which a condition's column appears among the features. */
export function featureOf(condition: Condition): string {
  return condition.of ?? condition.column;
}

export function termsOf(conditions: readonly Condition[]): Term[] {
  const terms: Term[] = [];
  for (const condition of conditions) {
    const last = terms.at(-1);
    if (last && condition.of !== undefined && last[0].of === condition.of) last.push(condition);
    else terms.push([condition]);
  }
  return terms;
}

/** Whether every row that meets `inner` meets `outer`, judged by the conditions alone. */
function implies(inner: Condition, outer: Condition): boolean {
  if (inner.column !== outer.column || aspectOf(inner) !== aspectOf(outer)) return false;
  if (isRange(inner) && isRange(outer))
    return (inner.gt ?? -Infinity) >= (outer.gt ?? -Infinity) && (inner.le ?? Infinity) <= (outer.le ?? Infinity);
  if ('in' in inner && 'in' in outer) return inner.in.every((value) => outer.in.includes(value));
  return isTerm(inner) && isTerm(outer) ? inner.negated === outer.negated : 'missing' in inner && 'missing' in outer;
}

/** A subgroup of the rows of `inside`, as conditions on the whole file. */
export const withInside = (inside: readonly Condition[], conditions: readonly Condition[]): Condition[] => [
  ...termsOf(inside)
    .filter((term) => !term.every((held) => conditions.some((added) => implies(added, held))))
    .flat(),
  ...conditions,
];
