import type { Audit, Provenance } from '../model/audit';
import { describeConditions } from '../model/notation';
import type { Rule, Rules } from '../model/rules';
import type { Finding, Subgroup } from '../model/subgroup';
import { describePrediction, describeTruth } from '../present/rules';
import type { ReportContent } from './content';
import { visible } from './visible-text';

const auditColumns = [
  ...['metric', 'value', 'defined', 'divergence', 't', 'low', 'high', 'elsewhere', 'excess'],
  ...['model', 'baseline', 'ratio', 'status'],
] as const;
const ruleColumns = [
  ...['consequent', 'support', 'confidence', 'true_confidence', 'error', 'test_error'],
  ...['pattern', 'cause', 'learned', 'overfit', 'added_share'],
] as const;

type ColumnName =
  | (typeof auditColumns)[number]
  | (typeof ruleColumns)[number]
  | ('kind' | 'rank' | 'conditions' | 'rows' | 'inputs' | 'settings');
type Line = Partial<Record<ColumnName, string | number | boolean | null>>;

function cell(value: Line[ColumnName]): string {
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet runs a cell that starts like a formula. Where ";" is its separator, a cell also starts after one.
  const text = visible(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function record({ inputs, options, rows }: Provenance & { options: object }): Line {
  const hashes = inputs.map(({ name, sha256 }) => `${name} sha256:${sha256}`);
  return { conditions: 'all rows', rows, inputs: hashes.join(', '), settings: JSON.stringify(options) };
}

function* auditLines(audit: Audit, dismissed: readonly number[]): Generator<Line> {
  const { name: metric, overall, defined } = audit.metric;
  const subgroup = (
    kind: string,
    { conditions, rows, defined, value, divergence, t }: Subgroup,
    index: number,
  ): Line => {
    return {
      kind,
      rank: index + 1,
      conditions: describeConditions(conditions),
      metric,
      rows,
      defined,
      value,
      divergence,
      t,
    };
  };
  const finding = (kind: string, found: Finding, index: number): Line => {
    const [low, high] = found.interval;
    return {
      ...subgroup(kind, found, index),
      ...found.sides,
      low,
      high,
      elsewhere: found.rest.value,
      excess: found.excess,
    };
  };
  const { model, baseline, verdict, improvements = [] } = audit.comparison ?? {};
  yield { kind: 'overall', ...record(audit), metric, value: overall, defined, model, baseline, status: verdict };
  for (const [index, found] of audit.findings.entries())
    yield { ...finding('finding', found, index), status: dismissed.includes(index) ? 'dismissed' : 'open' };
  yield* improvements.map((found, index) => finding('improvement', found, index));
  for (const { conditions, interval, verdict: status, ...figures } of audit.groups.flatMap(({ groups }) => groups)) {
    const [low, high] = interval ?? [];
    yield { ...figures, kind: 'group', conditions: describeConditions(conditions), metric, low, high, status };
  }
  for (const [index, ranked] of audit.subgroups.entries()) yield subgroup('subgroup', ranked, index);
  for (const { conditions, value } of audit.contributions ?? [])
    yield { kind: 'contribution', conditions: describeConditions(conditions), metric, value };
}

function* ruleLines(rules: Rules): Generator<Line> {
  const addedShares = new Map(rules.covering.map(({ rule, addedShare }) => [rules.rules[rule], addedShare]));
  const line = (kind: string, rule: Rule, index: number): Line => {
    const { rows, pattern, cause, learned, overfit, train, test } = rule;
    return {
      ...{ kind, rank: index + 1, rows, pattern, cause, learned, overfit },
      conditions: describeConditions(rule.conditions),
      consequent: kind === 'missed' ? describeTruth(rule, rules) : describePrediction(rule, rules),
      support: train.support.prediction,
      confidence: train.confidence.prediction,
      true_confidence: train.confidence.truth,
      error: train.error,
      test_error: test?.error,
      added_share: addedShares.get(rule),
    };
  };
  yield { kind: 'overall', ...record(rules), error: rules.error.train, test_error: rules.error.test };
  for (const [index, rule] of rules.rules.entries()) yield line('rule', rule, index);
  for (const [index, rule] of rules.missed.entries()) yield line('missed', rule, index);
}

/** One table, in which `kind` says what a line is. The `overall` line records the inputs and the settings. */
export function* csvOf({ audit, rules, dismissed = [] }: ReportContent): Generator<string> {
  const columns: ColumnName[] = ['kind', 'rank', 'conditions', 'rows'];
  columns.push(...(audit ? auditColumns : []), ...(rules ? ruleColumns : []), 'inputs', 'settings');
  yield `${columns.join(',')}\n`;
  for (const lines of [audit ? auditLines(audit, dismissed) : [], rules ? ruleLines(rules) : []])
    for (const line of lines) yield `${columns.map((column) => cell(line[column])).join(',')}\n`;
}
