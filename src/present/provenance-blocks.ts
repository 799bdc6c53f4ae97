import type { Audit, Provenance } from '../model/audit';
import { hasCode } from '../model/message';
import { describeConditions } from '../model/notation';
import type { Roles } from '../model/roles';
import { facts, heading, note, type Block } from './blocks';
import { listOf } from './lists';
import { counted, formatCount, formatRows, formatValue } from './numbers';
import { describeSample, inSample } from './sample';
import { asFlag, say } from './say';
import { describeUnits } from './units';

const taskNames: Record<Roles['task'], string> = {
  binary: 'binary classification',
  multiclass: 'multiclass classification',
  multilabel: 'multi-label classification',
  answers: 'answers judged by exact match',
  regression: 'regression',
  ranking: 'ranking',
  outcome: 'an outcome with no model',
};

function describeRoles(roles: Roles): string {
  const { truth, prediction, lower, upper, score, baseline, outcome, positive, threshold, weight, query } = roles;
  const interval = lower && `${lower} to ${upper}`;
  return Object.entries({
    model: roles.model,
    outcome,
    truth,
    prediction,
    interval,
    score,
    threshold,
    baseline,
    'positive class': positive,
    weight,
    query,
  })
    .flatMap(([role, value]) => (value === null || value === undefined ? [] : `${role}: ${value}`))
    .join('; ');
}

/** These are among the facts of every report, wherever its notices go. */
const factCodes = ['paired', 'withheldValues', 'directionTaken'] as const;

const noticesOf = ({ notices }: Provenance, code: (typeof factCodes)[number]): string =>
  notices
    .filter((notice) => hasCode(notice, code))
    .map((notice) => say(notice))
    .join(' ');

/** How the rows of each second file were paired; empty with one file. */
export const describePairing = (result: Provenance): string => noticesOf(result, 'paired');

export const describeWithheld = (result: Provenance): string => noticesOf(result, 'withheldValues');

/** What an audit did not judge; empty where it judged every row. */
export function describeSkipped({ skippedRows, missing }: Provenance & Pick<Audit, 'missing'>): string {
  return [
    skippedRows > 0 && `${formatRows(skippedRows)} skipped for a missing truth or prediction.`,
    missing &&
      `${missing.metric.title} is ${formatValue(missing.metric.overall, missing.metric)}: ${formatCount(missing.lacking)} of ${formatRows(missing.rows)}.`,
    missing?.hasWarmUp && 'The earliest rows have none, as in a warm-up.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** What was read, and every choice that was made about its columns. */
export function roleFacts(result: Provenance): [string, string | undefined][] {
  const { rows, skippedRows, scope, roles } = result;
  const cohort = scope.length > 0 ? ` where ${describeConditions(scope)}` : '';
  const skipped = skippedRows > 0 ? `; ${formatCount(skippedRows)} more skipped for a missing truth or prediction` : '';
  const setAside = roles.excluded.map(({ column, reason }) => `${column} (${say(reason)})`);
  return [
    [
      'Data',
      `${formatRows(rows)}${cohort}, ${roles.task === 'outcome' && roles.model ? "a model's outcome" : taskNames[roles.task]}${skipped}`,
    ],
    ['Sample', describeSample(result)],
    ['Missing', describeSkipped({ ...result, skippedRows: 0 })],
    ['Paired', describePairing(result)],
    ['Roles', describeRoles(roles)],
    ['Direction', noticesOf(result, 'directionTaken')],
    ['Units', roles.units && describeUnits(roles) + inSample(result)],
    ['Labels', roles.labelMapping?.map(({ spellings }) => spellings.join(' = ')).join('; ')],
    ['Features', listOf(roles.features, 12) || 'none'],
    [
      'One-hot',
      listOf(roles.regrouped?.map(({ feature, sources }) => `${feature} (${sources.length} columns)`) ?? [], 8),
    ],
    ['Equivalent', roles.equivalents?.map(({ feature, columns }) => [feature, ...columns].join(' = ')).join('; ')],
    ['Set aside', listOf(setAside, 12)],
    ['Withheld', describeWithheld(result)],
  ];
}

export function recordFacts({ inputs, options }: Provenance & { options: object }): Block {
  return facts([
    ...inputs.map(({ role, name, sha256 }): [string, string] => [
      role[0].toUpperCase() + role.slice(1),
      `${name}, SHA-256 ${sha256}`,
    ]),
    ['Settings', Object.keys(options).length === 0 ? 'the defaults' : JSON.stringify(options)],
  ]);
}

/** What it takes to repeat the result. */
export function recordBlocks(result: Provenance & { options: object }, withNotices: boolean): Block[] {
  return [
    heading('Record'),
    recordFacts(result),
    ...(withNotices
      ? result.notices.flatMap((notice) => (factCodes.some((code) => hasCode(notice, code)) ? [] : note(say(notice))))
      : []),
  ];
}

export function budgetNote(what: string, exactUpTo: number): Block {
  return note(
    `${what} was exact up to ${counted(exactUpTo, 'condition')}, where the work budget was reached. Giving ${asFlag('maxConditions')} lifts the budget.`,
  );
}
