import { createHash } from 'node:crypto';
import { version } from '../../package.json';
import { failsGate, findsStrengths, type Audit } from '../model/audit';
import { featureOf } from '../model/condition';
import type { FindingKind } from '../model/fault';
import type { GateFailure } from '../model/project';
import { isSuspect } from '../model/rules';
import { comparisonSentence, standaloneSentence } from '../present/findings';
import { overallRemarks } from '../present/overall';
import { broadest, ruleSentence } from '../present/rules';
import { describeExtent } from '../present/summary';
import type { ReportContent } from './content';
import { visible } from './visible-text';

const checks = {
  finding: 'The model does worse on a subgroup than on the other rows.',
  regression: 'The model does worse than its baseline.',
  strength: 'The model does better on a subgroup.',
  pin: 'A pinned subgroup is past its limit, or cannot be judged.',
  unjudged: 'The gate had nothing to measure.',
  error: 'A predictions file or its settings could not be used.',
  rule: 'The model follows a rule that is unreal or incorrectly learned.',
};

interface Entry extends Omit<GateFailure, 'kind'> {
  kind: keyof typeof checks;
  level: 'error' | 'warning' | 'note';
  isDismissed?: boolean;
  findingKind?: FindingKind;
}

const mostRules = 20;

function entriesOf({ audit, rules, dismissed = [], gate }: ReportContent): Entry[] {
  const isBetter = audit && findsStrengths(audit);
  const findings = (audit?.findings ?? []).map((finding, index): Entry => ({
    kind: isBetter ? 'strength' : audit?.comparison ? 'regression' : 'finding',
    level: failsGate(finding, audit as Audit) ? 'warning' : 'note',
    findingKind: finding.kind,
    message: standaloneSentence(finding, audit as Audit),
    conditions: finding.conditions,
    isDismissed: dismissed.includes(index),
  }));
  if (gate)
    return [
      ...gate.failures.map((failure): Entry => ({ ...failure, level: 'error' })),
      ...findings.filter(({ isDismissed, level }) => isDismissed || level === 'note'),
    ];
  if (audit?.comparison?.verdict === 'worse')
    findings.unshift({
      kind: 'regression',
      level: 'warning',
      message: comparisonSentence(audit.comparison, audit.metric),
      conditions: [],
    });
  if (!rules) return findings;
  const suspects = broadest(rules.rules.filter(isSuspect), mostRules);
  return findings.concat(
    suspects.map((rule) => ({
      kind: 'rule',
      level: 'note',
      message: ruleSentence(rule, rules),
      conditions: rule.conditions,
    })),
  );
}

const uriOf = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** In SARIF, brackets would make a link and single braces a placeholder. */
const messageOf = (fileName: string, text: string): object => ({
  text: visible(`${fileName}: ${text}`)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

function notificationsOf({ fileName, audit }: ReportContent): object[] {
  const texts = audit ? [...overallRemarks(audit), audit.summary ? describeExtent(audit.summary) : ''] : [];
  return texts.filter(Boolean).map((text) => ({ level: 'note', message: messageOf(fileName, text) }));
}

/** Without the bounds, so that an alert stays the same one when they shift. */
function identityOf(fileName: string, { kind, conditions = [] }: Entry): string {
  const shape = conditions.map((condition) => {
    const sides = ['gt', 'le', 'missing'].filter((key) => key in condition);
    return JSON.stringify([featureOf(condition), sides, 'in' in condition && condition.in]);
  });
  return createHash('sha256')
    .update(JSON.stringify([fileName, kind, shape.sort()]))
    .digest('hex')
    .slice(0, 32);
}

function resultsOf(content: ReportContent): object[] {
  const { fileName, location = { path: fileName, line: 1 } } = content;
  const seen: string[] = [];
  return entriesOf(content).map((entry) => {
    const identity = identityOf(fileName, entry);
    seen.push(identity);
    return {
      ruleId: entry.kind,
      level: entry.level,
      message: messageOf(fileName, entry.message),
      locations: [
        { physicalLocation: { artifactLocation: { uri: uriOf(location.path) }, region: { startLine: location.line } } },
      ],
      partialFingerprints: { 'subgroup/v1': `${identity}:${seen.filter((other) => other === identity).length}` },
      suppressions: entry.isDismissed ? [{ kind: 'external', justification: 'Dismissed in blindspot.json' }] : [],
      properties: { conditions: entry.conditions, kind: entry.findingKind },
    };
  });
}

/** One run for all the files, since code scanning takes one run of a tool. */
export function sarifOf(contents: readonly ReportContent[]): object {
  const sources = contents.flatMap(({ fileName, audit, rules }) =>
    [audit, rules].flatMap((result) =>
      result ? { file: fileName, inputs: result.inputs, settings: result.options } : [],
    ),
  );
  const inputs = new Map(sources.flatMap((source) => source.inputs).map((input) => [input.name + input.sha256, input]));
  const rules = Object.entries(checks).map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Blindspot', version, rules } },
        artifacts: [...inputs.values()].map(({ name, sha256 }) => ({
          location: { uri: uriOf(name) },
          hashes: { 'sha-256': sha256 },
        })),
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: contents.flatMap(notificationsOf) }],
        results: contents.flatMap(resultsOf),
        properties: { sources },
      },
    ],
  };
}
