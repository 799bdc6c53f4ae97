import { isRange, termsOf, type Condition, type RangeCondition, type Term } from './condition';

// The notation of conditions. It is data as much as wording: labels store it, and the filter parser reads it back.

const mostListedValues = 10;

// By pattern, not by `Intl`, which takes longer to load than a small audit takes to run.
export function groupThousands(digits: string): string {
  return digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** Every digit, so that a printed bound selects the counted rows. Four digits stay ungrouped: they may be a year. */
export function formatExact(value: number): string {
  return Math.abs(value) >= 10_000 ? groupThousands(String(value)) : String(value);
}

/** UTC, and only as much of the time as is set. */
export function formatDate(milliseconds: number): string {
  return new Date(milliseconds)
    .toISOString()
    .replace('T', ' ')
    .replace(/( 00:00)?:00\.000Z$|(\.000)?Z$/, '');
}

export function describeRange(
  name: string,
  { gt, le }: Pick<RangeCondition, 'gt' | 'le'>,
  format = formatExact,
): string {
  if (gt === undefined) return le === undefined ? `${name} is not missing` : `${name} ≤ ${format(le)}`;
  return le === undefined ? `${name} > ${format(gt)}` : `${format(gt)} < ${name} ≤ ${format(le)}`;
}

export function describeValues(name: string, spellings: readonly string[], isNegated = false): string {
  const values = [...new Set(spellings.map((spelling) => spelling.trim()))];
  if (values.length === 1) return `${name} ${isNegated ? '≠' : '='} ${values[0]}`;
  const listed = values
    .slice(0, mostListedValues)
    .map((value) => (value.includes(',') ? JSON.stringify(value) : value));
  const more = values.length - listed.length;
  return `${name} ${isNegated ? 'not in' : 'in'} {${listed.join(', ')}${more > 0 ? `, and ${more} more` : ''}}`;
}

export function describeTerm([condition]: Readonly<Term>): string {
  if ('missing' in condition) return `${condition.of ?? condition.column} is missing`;
  if (isRange(condition)) return condition.label ?? describeRange(condition.column, condition);
  if (condition.of !== undefined && condition.label !== undefined) return condition.label;
  if ('except' in condition && condition.except) return describeValues(condition.column, condition.except, true);
  const name = 'part' in condition ? `${condition.part} of ${condition.column}` : condition.column;
  return condition.label === undefined ? describeValues(name, condition.in) : `${name} in ${condition.label}`;
}

export function describeConditions(conditions: readonly Condition[]): string {
  return conditions.length === 0 ? 'all rows' : termsOf(conditions).map(describeTerm).join(' and ');
}
