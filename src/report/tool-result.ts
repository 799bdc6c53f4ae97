import { auditOf, failsGate, isDismissed, type Audit } from '../model/audit';
import type { Outturn } from '../model/fault';
import { leastReportedRows } from '../model/limits';
import { hasCode, UserError, type Failure } from '../model/message';
import { describeConditions } from '../model/notation';
import { toolOptions } from '../model/options/tool-input';
import type { CodeDialect } from '../model/panel-api';
import type { Finding, Gap } from '../model/subgroup';
import { describeOverall } from '../present/audit-blocks';
import { changeSentence, inputRemarks } from '../present/change';
import { adviceOn } from '../present/faults';
import { comparisonSentence, pocketSentence, selectionCaveat, shownGap, standaloneSentence } from '../present/findings';
import { counted } from '../present/numbers';
import { overallRemarks } from '../present/overall';
import { describeSkipped } from '../present/provenance-blocks';
import { pinSentence } from '../present/review-blocks';
import { asControl, questionOf, say, sayFailure, type Voice } from '../present/say';
import { summarySentence } from '../present/summary';
import { filterCode, testedConditions } from './filter-code';
import { hasWithheld, redactedFailure, withheldAudit } from './withhold';

// What an agent gets, as JSON, so that the file's own text stays apart from what is said about it.

const asInput: Voice = (option, value) => {
  if (!(option in toolOptions)) return asControl(option, value);
  return value === undefined ? `the input "${option}"` : `the input "${option}": ${value}`;
};

/** More digits would only cost tokens. */
const jsonOf = (result: object): string =>
  JSON.stringify(result, (_, value: unknown) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value,
  );

const figuresOf = ({ rows, value, interval, rest, sides }: Gap): object => ({
  rows,
  value,
  interval,
  elsewhere: rest.value,
  elsewhereRows: rest.rows,
  ...sides,
});

const outturnOf = ({ rows, predicted, observed }: Outturn): object => ({ predicted, observed, predictedRows: rows });

const ownRows = 'Its rows that no stronger finding holds';

/** What a finding was judged by, where that is not of the rows that its filter selects. */
function judgedOn(finding: Finding): object | undefined {
  const { fault, apart, was } = finding;
  if (fault) return fault.isApart && { which: `${ownRows}.`, ...outturnOf(fault) };
  const gap = shownGap(finding);
  if (was || !(apart ?? gap.alike)) return undefined;
  const sides = apart ? `${ownRows}, against the rows outside all findings` : 'Its rows against the others';
  const outliers = gap.alike && !gap.sides ? `, without ${counted(gap.alike.leftOut, 'outlier')}` : '';
  return { which: `${sides}${outliers}.`, ...figuresOf(gap) };
}

const figuresNote =
  'A finding\'s figures are of the rows that its filter selects, among those audited; "judgedOn" says which other rows its own are of. "elsewhereRows" and "predictedRows" count the rows behind "elsewhere" and "predicted", which can leave out outliers and rows with no value.';

/** An agent checks a finding by running its filter, so every figure at the top is of the rows that this selects. */
function findingOf(finding: Finding, audit: Audit, language: CodeDialect): object {
  const { kind, conditions, was, fault } = finding;
  const own = auditOf(finding, audit);
  return {
    kind,
    subgroup: describeConditions(conditions),
    sentence: standaloneSentence(finding, audit) + pocketSentence(finding, audit),
    advice: adviceOn(finding, audit),
    metric: own.metric.name,
    ...figuresOf(finding),
    reference: was?.value,
    ...(fault && { ...outturnOf(fault.whole ?? fault), savingShare: fault.savingShare }),
    judgedOn: judgedOn(finding),
    filter: hasWithheld(testedConditions(conditions, own)) ? null : filterCode(conditions, language, own),
  };
}

function comparisonOf(audit: Audit, listed: (findings: readonly Finding[]) => object[]): object | undefined {
  const { comparison, change } = audit;
  if (comparison) {
    const { verdict, model, baseline, improvements } = comparison;
    return {
      verdict,
      sentence: comparisonSentence(comparison, audit),
      model,
      baseline,
      improvements: listed(improvements),
    };
  }
  return (
    change && {
      verdict: change.verdict,
      sentence: changeSentence(change, audit),
      reference: change.was.value,
      changesOfMix: inputRemarks(change, audit),
      improvements: listed(change.improvements),
      shifts: listed(change.shifts),
    }
  );
}

export function toolResult(whole: Audit, language: CodeDialect): string {
  // An agent chooses its own cohort, and the overall value of a handful of rows is nearly those rows.
  if (Math.min(whole.rows, whole.metric.defined || Infinity) < leastReportedRows)
    throw new UserError('tooFewToShare', [leastReportedRows]);
  const audit = withheldAudit(whole);
  const { inputs, rows, scope, roles, metric, summary, findings, pins = [], notices } = audit;
  const { task, truth, prediction, score, outcome, classes, positive, weight, features, excluded } = roles;
  const listed = (some: readonly Finding[]): object[] => some.map((finding) => findingOf(finding, audit, language));
  return jsonOf({
    status: 'done',
    files: Object.fromEntries(inputs.map(({ role, name }) => [role, name])),
    rows,
    cohort: describeConditions(scope),
    roles: { task, truth, prediction, score, outcome, classes, positive, weight, features },
    setAside: excluded.map(({ column, reason }) => `${column} (${say(reason, asInput)})`),
    metric: metric.name,
    ...(!audit.comparison && { value: metric.overall, overall: describeOverall(audit) }),
    comparison: comparisonOf(audit, listed),
    summary: summary && summarySentence(summary, audit),
    findings: listed(findings).map((finding, index) => ({
      rank: index + 1,
      ...(isDismissed(audit, index) ? { dismissed: true } : { failsGate: failsGate(findings[index], audit) }),
      ...finding,
    })),
    pins: pins.length > 0 ? pins.map(pinSentence) : undefined,
    notes: [
      ...overallRemarks(audit),
      describeSkipped({ ...audit, skippedRows: 0 }),
      ...notices.map((notice) =>
        // Its usual wording tells how to show them.
        say(hasCode(notice, 'withheldValues') ? { ...notice, code: 'withheldFromAgent' } : notice, asInput),
      ),
      findings.length > 0 && figuresNote,
      findings.length > 0 && selectionCaveat,
    ].filter(Boolean),
  });
}

/** A question names the input that answers it. */
export function toolFailure(whole: Failure): string {
  const failure = redactedFailure(whole);
  const { option } = failure.message;
  const input = option !== undefined && option in toolOptions ? option : undefined;
  const question = questionOf({ ...failure, answers: failure.answers ?? [] }, asInput);
  if (!question || !input) return jsonOf({ status: 'error', error: sayFailure(failure, asInput), input });
  const areWithheld = whole.answers !== undefined && failure.answers === undefined;
  return jsonOf({
    status: 'question',
    question: `${question.cause} ${question.prompt}`,
    input,
    choices: failure.answers && question.answers.map(({ value, detail }) => ({ value, detail: detail || undefined })),
    next: `Call this tool again with the answer in ${asInput(input)}. ${areWithheld ? 'The choices are values from the file, and are withheld. ' : ''}If the code that wrote the file does not tell, ask the user.`,
  });
}
