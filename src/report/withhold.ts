import type { Audit, Provenance } from '../model/audit';
import { isTerm, type Condition } from '../model/condition';
import type { Explanation } from '../model/explanation';
import type { HierarchyNode } from '../model/hierarchy';
import { leastReportedRows } from '../model/limits';
import { hasCode, message, type Failure, type Message, type MessageCode } from '../model/message';
import type { PinResult } from '../model/project';
import type { Rules } from '../model/rules';
import { counted } from '../present/numbers';

// A report is shared, so it holds no value of an identifying column and no figure on a handful of rows.

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

type Identifying = Pick<Provenance, 'identifying'>;

/** Whatever holds these beside a count of rows has them blanked, so that a new result type is covered unasked. */
const figureKeys = new Set([
  'value',
  'divergence',
  't',
  'interval',
  'ratio',
  'sides',
  'error',
  'rmse',
  'support',
  'confidence',
]);

const hidden = '(withheld)';
const hiddenLabels = (labelled: unknown): unknown => ({ ...(labelled as object), labels: [hidden] });

/** These quote cells of the file. For each, by the place of a parameter that does: what stands in for it. */
// prettier-ignore
const quotedParams: Partial<Record<string, Record<number, unknown>>> = {
  twoReadings: { 1: hidden, 3: [] }, brokenRecord: { 2: hidden }, brokenJson: { 2: '' }, brokenArff: { 2: hidden },
  noHeader: { 1: [hidden] }, fieldCount: { 4: hidden }, repeatedKey: { 3: hidden },
  taxonomyCycle: { 2: [hidden] }, taxonomyTooDeep: { 3: hidden }, taxonomyTwoParents: { 2: hidden, 3: [hidden] },
  taxonomyParentList: { 2: hidden },
  filterSyntax: { 1: hidden }, filterValue: { 0: hidden }, filterLevel: { 0: hidden, 2: [hidden] },
  emptyCohort: { 0: [{ column: '', of: '', in: [], label: hidden }] },
  queryRefused: { 1: hidden }, noSplit: { 1: [] }, badWeight: { 1: hidden }, badReference: { 0: hidden }, noReference: { 1: hidden },
  outlierSwamps: { 1: null }, farthestOutlier: {}, noRegression: { 1: null },
  whichModel: {}, whichVariant: {}, noSuchModel: {}, rulesOfSets: {}, scoreOfWhichClass: { 1: hidden }, fewerAreTest: { 1: hidden },
  whichValue: {}, noClass: {}, metricOfOneClass: { 1: [hidden] }, badPairing: { 1: hiddenLabels },
  labelsMismatch: { 0: hiddenLabels, 1: hiddenLabels }, whichLabel: { 0: hiddenLabels, 1: hiddenLabels },
} satisfies Partial<Record<MessageCode, unknown>>;

const quotesCells = ({ code }: Message): boolean => code in quotedParams;

const isHandful = ({ rows, defined = rows }: { rows?: unknown; defined?: unknown }): boolean =>
  typeof defined === 'number' && defined < leastReportedRows;

const blank = (figure: unknown): unknown =>
  isRecord(figure) ? Object.fromEntries(Object.keys(figure).map((key) => [key, null])) : null;

function withheldCondition(condition: Condition, { identifying }: Identifying): Condition {
  const { column } = condition;
  const known = identifying.find((own) => own.column === column);
  if (!known || 'missing' in condition || 'part' in condition) return condition;
  if (isTerm(condition)) {
    if ('word' in condition && known.words?.includes(condition.word)) return condition;
    return { ...condition, ...('word' in condition ? { word: '' } : { contains: '' }), withheld: true };
  }
  if (!('in' in condition))
    return (condition.gt ?? condition.le) === undefined
      ? condition
      : { column, in: [], label: '{a withheld range}', withheld: true };
  if (condition.in.every((value) => known.common?.includes(value))) return condition;
  // The name of a group of values is none of them. In a personal column only a large subnet or postal area is that safe.
  const { label: name = '', in: values } = condition;
  const isSafe = known.common ? values.length > 1 : values.length >= leastReportedRows && !/\p{L}{3}/u.test(name);
  const label = (isSafe && !values.includes(name) && name) || `{${counted(condition.in.length, 'withheld value')}}`;
  return { column, in: [], label, withheld: true };
}

const isCondition = (part: Record<string, unknown>): part is Record<string, unknown> & Condition =>
  typeof part.column === 'string' && ['in', 'gt', 'le', 'word', 'contains'].some((key) => key in part);

/** A copy in which every condition and every figure, however deep, is fit to share. */
function withheldParts<Part>(part: Part, result: Identifying): Part {
  if (Array.isArray(part)) return part.map((each: unknown) => withheldParts(each, result)) as Part;
  if (!isRecord(part)) return part;
  if (isCondition(part)) return withheldCondition(part, result) as Part;
  const copy: Record<string, unknown> = { ...part };
  const isBlanked = isHandful(part);
  for (const key in copy)
    copy[key] = isBlanked && figureKeys.has(key) ? blank(copy[key]) : withheldParts(copy[key], result);
  return copy as Part;
}

export const hasWithheld = (conditions: readonly Condition[]): boolean => conditions.some(({ withheld }) => withheld);

export const withheldFailure = (failure: Failure): Failure =>
  quotesCells(failure.message) ? { kind: failure.kind, message: message('withheld') } : failure;

/** For a reader who must mend the cause: all of the failure but the cells that it quotes or offers as answers. */
export function redactedFailure(failure: Failure): Failure {
  const { kind, message: said, answers } = failure;
  const standIns = quotedParams[said.code];
  if (!standIns) return failure;
  const params = said.params.map((param, place) => {
    const standIn = place in standIns ? standIns[place] : param;
    return typeof standIn === 'function' ? standIn(param) : standIn;
  });
  const offersNotations = hasCode(said, 'twoReadings');
  return {
    kind,
    message: { ...said, params },
    answers: offersNotations ? answers?.map(({ value }) => ({ value })) : undefined,
  };
}

/** Classes that are sentences are a model's answers. */
const hasPrivateClasses = ({ identifying, roles }: Pick<Provenance, 'identifying' | 'roles'>): boolean =>
  identifying.some(({ column }) => column === roles.truth || column === roles.prediction);

function withheldProvenance<Result extends Provenance & { options: object }>(result: Result): Result {
  const { identifying, notices, options, roles } = result;
  const names = identifying.map(({ column }) => column);
  const quotesOne = (key: string, value: unknown): boolean =>
    ['where', 'referenceWhere', 'referenceGroup', 'sql'].includes(key) &&
    typeof value === 'string' &&
    // A query can also quote a value of a column that it does not select, or a password.
    ((key === 'sql' && /['"$]|\d{5}/.test(value)) ||
      names.some((name) => value.toLowerCase().includes(name.toLowerCase())));
  const used = names.filter(
    (name) =>
      roles.features.includes(name) ||
      ('protected' in options && String(options.protected).includes(name)) ||
      roles.units?.some(({ columns }) => columns.includes(name)),
  );
  const kept = notices.flatMap((notice): Message[] => {
    if (notice.code === 'strayText') return [{ ...notice, params: notice.params.with(-1, []) }];
    if (notice.code === 'encodingGuessed') return [{ ...notice, params: notice.params.with(-1, '') }];
    const namesClasses = hasPrivateClasses(result) && /^(labelsMerged|positiveTaken)$/.test(notice.code);
    return quotesCells(notice) || namesClasses ? [] : [notice];
  });
  return {
    ...withheldParts(result, result),
    // It may list the baseline's answers, under a name that no identifying column has.
    ...(result.baselineScope && { baselineScope: { columns: [], scope: [] } }),
    ...(hasPrivateClasses(result) && {
      roles: {
        ...roles,
        classes: roles.classes?.map((_, at) => `class ${at + 1}`),
        positive: undefined,
        labelMapping: undefined,
      },
    }),
    notices: [...withheldParts(kept, result), ...(used.length > 0 ? [message('withheldValues', [used])] : [])],
    options: Object.fromEntries(
      Object.entries(withheldParts(options, result)).map(([key, value]) => [
        key,
        quotesOne(key, value) ? 'withheld' : value,
      ]),
    ),
  };
}

function withheldNode(node: HierarchyNode, result: Identifying): HierarchyNode {
  const isShown = (child: HierarchyNode): boolean =>
    !isHandful({ rows: child.rows }) &&
    child.conditions.every((condition) => {
      const shown = withheldCondition(condition, result);
      return shown === condition || ('label' in shown && shown.label === child.label);
    });
  const children = node.children.filter(isShown).map((child) => withheldNode(child, result));
  const omitted = (node.omitted ?? 0) + node.children.length - children.length;
  return { ...node, children, ...(omitted > 0 && { omitted }) };
}

function withheldPin(result: PinResult): PinResult {
  if (result.verdict === 'unjudged') return { ...result, cause: withheldFailure(result.cause) };
  return isHandful(result.measured) ? { ...result, filled: undefined } : result;
}

export function withheldAudit(audit: Audit): Audit {
  const { findings, hierarchies, subgroups, worstUnits, roles, pins, identifying } = audit;
  const isNamed = (index: number): boolean => {
    const unit = roles.units?.[index];
    return (
      unit?.kind === 'time' || (unit?.kind === 'id' && identifying.every(({ column }) => column !== unit.columns[0]))
    );
  };
  return withheldProvenance({
    ...audit,
    findings: findings.map(({ confusion, fault, ...finding }) => ({
      ...finding,
      ...(confusion && !isHandful(confusion) && !hasPrivateClasses(audit) && { confusion }),
      ...(fault && { fault: fault.halves?.some(isHandful) ? { ...fault, halves: undefined } : fault }),
    })),
    subgroups: subgroups.filter((subgroup) => !isHandful(subgroup)),
    hierarchies: hierarchies.map((hierarchy) => ({ ...hierarchy, root: withheldNode(hierarchy.root, audit) })),
    worstUnits: worstUnits?.map((units, index) => units.filter((unit) => isNamed(index) && !isHandful(unit))),
    pins: pins?.map(withheldPin),
  });
}

export function withheldRules(rules: Rules): Rules {
  const edges = rules.edges.filter((own) => rules.identifying.every(({ column }) => column !== own.column));
  return withheldProvenance({ ...rules, edges });
}

export function withheldExplanation(
  { heatMap, calibration, timeline, ...rest }: Explanation,
  audit: Audit,
): Explanation {
  const isShown = [heatMap?.x, heatMap?.y].every((axis) =>
    audit.identifying.every(({ column }) => column !== axis?.feature),
  );
  const points = (side: 'inside' | 'rest'): NonNullable<typeof calibration>['inside'] =>
    calibration?.[side].filter((point) => !isHandful(point)) ?? [];
  return withheldParts(
    {
      ...rest,
      heatMap: isShown ? heatMap : null,
      timeline: timeline && {
        ...timeline,
        inside: timeline.inside.filter((point) => !isHandful(point)),
        rest: timeline.rest.filter((point) => !isHandful(point)),
      },
      calibration: calibration && { ...calibration, inside: points('inside'), rest: points('rest') },
    },
    audit,
  );
}
