import { createHash } from 'node:crypto';
import { version } from '../../package.json';
import { allFindings, failsGate, findsStrengths, isComparison, openFindings, type Audit } from '../model/audit';
import { aspectOf, featureOf, isTerm } from '../model/condition';
import type { FindingKind } from '../model/fault';
import { failingPins, openGroups, type GateFailure } from '../model/project';
import { isSuspect } from '../model/rules';
import { changeSentence, inputRemarks } from '../present/change';
import { standaloneSentence } from '../present/findings';
import { overallRemarks } from '../present/overall';
import { describePairing, describeSkipped } from '../present/provenance-blocks';
import { dismissalSentence, pinSentence } from '../present/review-blocks';
import { broadest, ruleSentence } from '../present/rules';
import { describeExtent } from '../present/summary';
import { groupFailureSentence, overallRegression } from '../present/verdicts';
import type { ReportContent } from './content';
import { sarifRules, type RuleId } from './sarif-rules';
import { visible } from '../model/visible-text';

interface Entry extends Omit<GateFailure, 'kind'> {
  kind: RuleId;
  level: 'error' | 'warning' | 'note';

  findingKind?: FindingKind;
}

const mostRules = 20;

/** What is dismissed gives none, since code scanning ignores a result's suppressions. */
function findingEntries(audit: Audit): Entry[] {
  return openFindings(audit).map((finding) => ({
    kind: findsStrengths(audit) ? 'strength' : isComparison(audit) && !finding.isMissing ? 'regression' : 'finding',
    level: failsGate(finding, audit) ? 'warning' : 'note',
    findingKind: finding.kind,
    message: standaloneSentence(finding, audit),
    conditions: finding.conditions,
  }));
}

/** With no gate, what would fail one is a warning. */
function warningEntries(audit: Audit): Entry[] {
  const overall = [overallRegression(audit) ?? []].flat();
  return [
    ...overall.map((message): Entry => ({ kind: 'regression', level: 'warning', message, conditions: [] })),
    ...findingEntries(audit),
    ...openGroups(audit).map((group): Entry => ({
      kind: 'group',
      level: 'warning',
      message: groupFailureSentence(group, audit),
      conditions: group.conditions,
    })),
    ...failingPins(audit).map((result): Entry => ({
      kind: 'pin',
      level: 'warning',
      message: pinSentence(result),
      conditions: result.pin.conditions,
    })),
  ];
}

function entriesOf({ audit, rules, failures }: ReportContent): Entry[] {
  if (failures)
    return [
      ...failures.map((failure): Entry => ({ ...failure, level: 'error' })),
      ...(audit ? findingEntries(audit).filter(({ level }) => level === 'note') : []),
    ];
  const suspects = rules
    ? broadest(rules.rules.filter(isSuspect), mostRules).map((rule): Entry => ({
        kind: 'rule',
        level: 'note',
        message: ruleSentence(rule, rules),
        conditions: rule.conditions,
      }))
    : [];
  return [...(audit ? warningEntries(audit) : []), ...suspects];
}

const uriOf = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** In SARIF, brackets would make a link and single braces a placeholder. */
const messageOf = (fileName: string, text: string): object => ({
  text: visible(`${fileName}: ${text}`)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

const remarksOn = (audit: Audit): string[] => [
  ...overallRemarks(audit),
  ...(audit.change ? [changeSentence(audit.change, audit), ...inputRemarks(audit.change, audit)] : []),
  ...allFindings(audit)
    .slice(audit.findings.length)
    .map((finding) => standaloneSentence(finding, audit)),
  audit.summary ? describeExtent(audit.summary) : '',
  ...(audit.pins ?? []).map(pinSentence),
  ...(audit.dismissals ?? []).map((result) => dismissalSentence(result, audit)),
];

function notificationsOf({ fileName, audit, rules }: ReportContent): object[] {
  const result = audit ?? rules;
  const texts = [
    ...(audit ? remarksOn(audit) : []),
    ...(result ? [describeSkipped(result), describePairing(result)] : []),
  ];
  return texts.filter(Boolean).map((text) => ({ level: 'note', message: messageOf(fileName, text) }));
}

/** Without the bounds, so that an alert stays the same one when they shift. */
function identityOf(fileName: string, { kind, conditions = [] }: Entry): string {
  const shape = conditions.map((condition) => {
    const sides = ['gt', 'le', 'missing', 'negated'].filter((key) => key in condition);
    return JSON.stringify([
      featureOf(condition),
      sides,
      'in' in condition ? condition.in : isTerm(condition) && aspectOf(condition),
    ]);
  });
  return createHash('sha256')
    .update(JSON.stringify([fileName, kind, shape.sort()]))
    .digest('hex')
    .slice(0, 32);
}

function resultsOf(content: ReportContent): object[] {
  const { fileName, location = { path: fileName, line: 1 } } = content;
  // Code scanning requires all four bounds.
  const region = { startLine: location.line, startColumn: 1, endLine: location.line, endColumn: 2 };
  const seen: string[] = [];
  return entriesOf(content).map((entry) => {
    const identity = identityOf(fileName, entry);
    seen.push(identity);
    const fingerprint = `${identity}:${seen.filter((other) => other === identity).length}`;
    return {
      ruleId: entry.kind,
      level: entry.level,
      message: messageOf(fileName, entry.message),
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(location.path) }, region } }],
      // Code scanning reads only the first, and would else hash the line, which all of a file's results share.
      partialFingerprints: { primaryLocationLineHash: fingerprint, 'subgroup/v1': fingerprint },

      properties: { conditions: entry.conditions, kind: entry.findingKind },
    };
  });
}

/** One run for all the files, since code scanning takes one run of a tool. */
export function sarifOf(contents: readonly ReportContent[]): object {
  const sources = contents.flatMap(({ fileName, audit, rules }) =>
    [audit, rules].flatMap((result) =>
      result
        ? { file: fileName, inputs: result.inputs, settings: result.options, skippedRows: result.skippedRows }
        : [],
    ),
  );
  const inputs = new Map(sources.flatMap((source) => source.inputs).map((input) => [input.name + input.sha256, input]));

  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Blindspot', version, rules: sarifRules } },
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
