import { auditOf, isDismissed, type Audit, type Provenance } from '../model/audit';
import type { Condition } from '../model/condition';
import { describeConditions, formatDate } from '../model/notation';
import { pinnedValue, type GateFailure } from '../model/project';
import type { Rule, Rules } from '../model/rules';
import type { Finding } from '../model/subgroup';
import { changeSentence, columnRemarks } from '../present/change';
import { namesLabel, standaloneSentence } from '../present/findings';
import { overallRemarks } from '../present/overall';
import { describePairing, describeSkipped } from '../present/provenance-blocks';
import { dismissalSentence, pinSentence } from '../present/review-blocks';
import { describeConsequent } from '../present/rules';
import { describeSample, sampleNote } from '../present/sample';
import { describeExtent } from '../present/summary';
import { countUnits } from '../present/units';
import { trailedGroup } from '../present/verdicts';
import type { ReportContent } from './content';
import { visible } from '../model/visible-text';

const auditColumns = [
  ...['metric', 'value', 'defined', 'divergence', 't', 'low', 'high', 'elsewhere', 'excess'],
  ...['model', 'baseline', 'ratio', 'status'],
] as const;
const ruleColumns = [
  ...['consequent', 'support', 'confidence', 'true_confidence', 'error', 'test_error'],
  ...['pattern', 'cause', 'learned', 'overfit', 'added_share'],
] as const;

/** Last, so that every column keeps its place from one release to the next. */
const laterColumns = [
  ...['apart_value', 'apart_elsewhere', 'finding_kind', 'expected'],
  ...['predicted', 'observed', 'saving', 'saving_share', 'note'],
] as const;

const changeColumns = ['was', 'reference_rows', 'mix', 'performance', 'share', 'was_share', 'onset'] as const;

type ColumnName =
  | (typeof auditColumns | typeof ruleColumns | typeof laterColumns)[number]
  | (
      | 'kind'
      | 'rank'
      | 'conditions'
      | 'rows'
      | 'inputs'
      | 'settings'
      | 'error_kind'
      | 'units'
      | 'limit'
      | 'reason'
      | 'skipped'
      | (typeof changeColumns)[number]
    );
/** A result's fields that are named like columns fill them, and its other fields are left out. */
type Line = Partial<Record<ColumnName, string | number | boolean | null | Condition[]>>;

function cell(value: Line[ColumnName]): string {
  if (Array.isArray(value)) return cell(describeConditions(value));
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet runs a cell that starts like a formula. Where ";" is its separator, a cell also starts after one.
  const text = visible(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function record({ inputs, options, rows, skippedRows }: Provenance & { options: object }): Line {
  const hashes = inputs.map(({ name, sha256 }) => `${name} sha256:${sha256}`);
  return {
    conditions: 'all rows',
    rows,
    skipped: skippedRows,
    inputs: hashes.join(', '),
    settings: JSON.stringify(options),
  };
}

function* reviewLines(audit: Audit): Generator<Line> {
  for (const result of audit.pins ?? []) {
    const { pin, verdict } = result;
    const figures =
      verdict === 'unjudged'
        ? {}
        : {
            ...result.measured,
            metric: result.metric.name,
            value: result.filled?.value ?? pinnedValue(result.measured),
          };
    yield {
      kind: 'pin',
      metric: pin.metric,
      ...figures,
      units: undefined,
      conditions: pin.conditions,
      limit: pin.limit,
      status: verdict,
      note: pinSentence(result),
    };
  }
  for (const result of audit.dismissals ?? []) {
    const { conditions, metric, reason } = result.dismissal;
    yield { kind: 'dismissal', conditions, metric, reason, note: dismissalSentence(result, audit) };
  }
}

function* auditLines(audit: Audit, failures: readonly GateFailure[]): Generator<Line> {
  const { name: metric, overall, defined } = audit.metric;
  const finding = (kind: string, found: Finding, index: number): Line => {
    const [low, high] = found.interval;
    const { apart, fault, rest } = found;
    return {
      ...{
        ...found,
        ...found.sides,
        was: found.was?.value,
        reference_rows: found.was?.rows,
        onset: found.onset && formatDate(found.onset.time),
        units: countUnits(found, auditOf(found, audit)).join(', '),
        kind,
        rank: index + 1,
        metric: auditOf(found, audit).metric.name,
        low,
        high,
        elsewhere: rest.value,
      },
      ...{ apart_value: apart?.value, apart_elsewhere: apart?.rest.value, finding_kind: found.kind },
      ...{
        predicted: fault?.predicted,
        observed: fault?.observed,
        saving: fault?.saving,
        saving_share: fault?.savingShare,
      },
      note: fault || found.isMissing || namesLabel(found) ? standaloneSentence(found, audit) : undefined,
    };
  };
  const { change } = audit;
  const { model, baseline } = audit.comparison ?? {};
  const { verdict, improvements = [] } = audit.comparison ?? change ?? {};
  const note = [
    ...(change ? [changeSentence(change, audit), ...columnRemarks(change)] : []),
    ...overallRemarks(audit),
    audit.summary && describeExtent(audit.summary),
    describeSkipped(audit),
    describeSample(audit),
    describePairing(audit),
  ]
    .filter(Boolean)
    .join(' ');
  yield {
    kind: 'overall',
    ...record(audit),
    metric,
    value: overall,
    defined,
    model,
    baseline,
    status: verdict,
    note,
    was: change?.was.value,
    reference_rows: change?.was.rows,
    mix: change?.mix,
    performance: change?.performance,
  };
  for (const [index, found] of audit.findings.entries()) {
    const reason = audit.dismissals?.find(({ findings }) => findings.includes(index))?.dismissal.reason;
    yield { ...finding('finding', found, index), status: isDismissed(audit, index) ? 'dismissed' : 'open', reason };
  }
  yield* reviewLines(audit);
  for (const { kind, conditions, message } of failures)
    yield { kind: 'failure', conditions, status: kind, note: message };
  yield* improvements.map((found, index) => finding('improvement', found, index));
  yield* change?.shifts.map((found, index) => finding('shift', found, index)) ?? [];
  for (const [kind, shifts] of [
    ['moved', change?.moved],
    ['new', change?.newValues],
  ] as const)
    for (const { was, ...shift } of shifts ?? [])
      yield { kind, metric, ...shift, was: was.value, reference_rows: was.rows, was_share: was.share };
  for (const group of audit.groups.flatMap(({ groups }) => groups)) {
    const [low, high] = group.interval ?? [];
    yield {
      kind: 'group',
      metric,
      low,
      high,
      status: group.verdict,
      note: group.trails && `worse ${trailedGroup(group)}`,
      ...group,
      ...group.sides,
      units: countUnits(group, audit).join(', '),
    };
  }
  for (const [index, ranked] of audit.subgroups.entries())
    yield { kind: 'subgroup', rank: index + 1, metric, ...ranked, note: sampleNote(audit) };
  for (const contribution of audit.contributions ?? [])
    yield { kind: 'contribution', metric, ...contribution, note: sampleNote(audit) };
}

function* ruleLines(rules: Rules): Generator<Line> {
  const addedShares = new Map(rules.covering.map(({ rule, addedShare }) => [rules.rules[rule], addedShare]));
  const line = (kind: string, rule: Rule, index: number): Line => ({
    ...rule,
    kind,
    rank: index + 1,
    consequent: describeConsequent(rule, rules, kind === 'missed'),
    support: rule.train.support.prediction,
    confidence: rule.train.confidence.prediction,
    true_confidence: rule.train.confidence.truth,
    error: rule.train.error,
    test_error: rule.test?.error,
    added_share: addedShares.get(rule),
    error_kind: rule.errorKind,
  });
  yield { kind: 'overall', ...record(rules), error: rules.error.train, test_error: rules.error.test };
  for (const [index, rule] of rules.rules.entries()) yield line('rule', rule, index);
  for (const [index, rule] of rules.missed.entries()) yield line('missed', rule, index);
}

/** One table, in which `kind` says what a line is. The `overall` line records the inputs and the settings. */
export function* csvOf({ audit, rules, failures = [] }: ReportContent): Generator<string> {
  const columns: ColumnName[] = ['kind', 'rank', 'conditions', 'rows'];
  columns.push(...(audit ? auditColumns : []), ...(rules ? ruleColumns : []), 'inputs', 'settings');
  columns.push(
    ...(audit ? laterColumns : []),
    ...(rules ? (['error_kind'] as const) : []),
    ...(audit ? (['units', 'limit', 'reason'] as const) : []),
    'skipped',
    ...(audit ? changeColumns : []),
  );
  yield `${columns.join(',')}\n`;
  for (const lines of [audit ? auditLines(audit, failures) : [], rules ? ruleLines(rules) : []])
    for (const line of lines) yield `${columns.map((column) => cell(line[column])).join(',')}\n`;
}
