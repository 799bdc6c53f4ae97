import { sampleOf, type Audit } from '../model/audit';
import { nodesUnder, type Hierarchy, type HierarchyNode, type HierarchyOrigin } from '../model/hierarchy';
import { describeConditions } from '../model/notation';
import { isWithheld, type NamedGroup, type NamedGroups, type Sides } from '../model/subgroup';
import { facts, figures, heading, note, paragraph, table, words, type Block, type TableColumn } from './blocks';
import { changeSentence, changeTitles, inputRemarks, mixHeld } from './change';
import { allRowsOf, isCohort } from './extent';
import { findingBlocks } from './finding-blocks';
import { comparisonSentence, formatFigure, formatInterval } from './findings';
import { counted, formatCount, formatNumber, formatRows, formatValue } from './numbers';
import { describeRarity, overallRemarks, rareFigures } from './overall';
import { budgetNote, roleFacts } from './provenance-blocks';
import { reviewBlocks } from './review-blocks';
import { inSample, valueInSample } from './sample';
import { countUnits } from './units';
import { describeReference, groupVerdict, referenceOf, tooFewCaveat, trailedGroup } from './verdicts';

const listedHierarchies = 8;

export const hierarchyOrigins: Record<HierarchyOrigin, string> = {
  tree: 'ranges learned from the outcome',
  cuts: 'your cuts',
  values: 'plain values',
  taxonomy: 'your taxonomy',
  dependency: 'columns that determine each other',
  prefix: 'shared prefixes',
  path: 'path segments',
  ip: 'IP address bytes',
  postal: 'postal code areas',
  calendar: 'the calendar',
  learned: 'groups learned from the outcome',
  words: 'the words that matter most',
  items: 'the items that matter most',
};

export function describeOverall(audit: Audit): string {
  const { metric, rows, rareEvents } = audit;
  const count = metric.isPerQuery ? `over ${countUnits(metric, audit)}` : `defined on ${formatRows(metric.defined)}`;
  const defined = metric.defined > 0 && metric.defined < rows ? ` (${count})` : '';
  const figures = rareEvents && rareFigures(rareEvents, audit).map((figure) => figure.join(' '));
  const lead = rareEvents ? `${figures?.join(', ')} ${describeRarity(rareEvents, audit)}. ` : '';
  return `${lead}${metric.title} is ${formatValue(metric.overall, metric, 1)}${valueInSample(metric)}${defined}`;
}

const valueTitle = ({ comparison }: Audit): string => (comparison ? 'Change' : 'Value');

const tones = { worse: 'bad', better: 'good', same: undefined, unknown: undefined } as const;

function changeBlocks(audit: Audit): Block[] {
  const { change } = audit;
  return change ? [heading('Change'), paragraph(changeSentence(change, audit), tones[change.verdict])] : [];
}

function mixBlocks(audit: Audit): Block[] {
  if (!audit.change) return [];
  const items = inputRemarks(audit.change, audit).map((text): Block => ({
    kind: 'item',
    marker: '-',
    text,
    details: [],
  }));
  return [heading(changeTitles.moved), ...(items.length > 0 ? items : [paragraph(mixHeld)])];
}

function comparisonBlocks(audit: Audit): Block[] {
  const { comparison } = audit;
  if (!comparison) return [];
  return [heading('Comparison'), paragraph(comparisonSentence(comparison, audit), tones[comparison.verdict])];
}

function groupBlocks(named: NamedGroups, audit: Audit): Block[] {
  const { columns, groups } = named;
  const { metric, comparison, roles } = audit;
  const isPartial = groups.some(({ rows, defined }) => defined < rows) && !metric.isPerQuery;
  const reference = referenceOf(groups);
  const sideOf = (title: string, side: keyof Sides): TableColumn<NamedGroup> =>
    figures(title, ({ sides }) => formatValue(sides?.[side] ?? null, metric));
  return [
    heading(`Groups by ${columns.join(' and ')}${valueInSample(metric)}`),
    note(describeReference(named, audit)),
    table(groups, [
      figures('Rows', ({ rows }) => formatCount(rows)),
      isPartial && figures('Defined on', ({ defined }) => formatCount(defined)),
      Boolean(roles.units ?? metric.isPerQuery) && figures('From', (group) => countUnits(group, audit).join(', ')),
      comparison !== undefined && sideOf('Model', 'model'),
      comparison !== undefined && sideOf('Baseline', 'baseline'),
      figures(valueTitle(audit), (group) => (isWithheld(group) ? 'withheld' : formatFigure(group.value, audit))),
      figures('95% interval', ({ interval }) => formatInterval(interval, audit)),
      figures('Ratio', ({ ratio }) => (ratio === null ? '' : `${ratio.toFixed(2)}×`)),
      words('Verdict', (group) =>
        group.verdict === 'worse' ? `WORSE ${trailedGroup(group)}`.trim() : groupVerdict(group, reference),
      ),
      words('Group', ({ conditions }) => describeConditions(conditions)),
    ]),
  ];
}

const isFlat = ({ subgroups }: Audit): boolean =>
  subgroups.length > 0 && subgroups.every(({ divergence }) => !divergence);

function rankedBlocks(audit: Audit): Block[] {
  const { subgroups, metric, minRows } = audit;
  const title = heading(`Ranked subgroups${inSample(audit)}`);
  if (metric.overall === null || audit.roles.features.length === 0) return [];
  if (subgroups.length === 0)
    return [
      title,
      paragraph(`There is no subgroup of at least ${formatRows(minRows)} to rank, with enough outcomes to report.`),
    ];
  if (isFlat(audit)) return [title, paragraph(`No subgroup diverges from ${allRowsOf(audit)}.`)];
  return [
    title,
    note(
      `By divergence from the ${formatFigure(metric.overall, audit)} of ${allRowsOf(audit)}, with at least ${formatRows(minRows)}. Not corrected for the search: pure noise gives such a list too.${metric.isRough ? ' It was searched by a proxy, and may lack some.' : ''}`,
    ),
    table(subgroups, [
      figures('#', (_, index) => String(index + 1)),
      figures('Rows', ({ rows }) => formatCount(rows)),
      figures(valueTitle(audit), ({ value }) => formatFigure(value, audit)),
      figures('t', ({ t }) => t?.toFixed(1) ?? ''),
      words('Subgroup', ({ conditions }) => describeConditions(conditions)),
    ]),
    ...(audit.budgetReached ? [budgetNote('The ranking', audit.exactUpTo)] : []),
  ];
}

const largeNodes = ({ root }: Hierarchy, { minRows }: Audit): HierarchyNode[] =>
  nodesUnder(root).filter(({ value, rows }) => value !== null && rows >= minRows);

function describeExtremes(hierarchy: Hierarchy, audit: Audit): string {
  const nodes = largeNodes(hierarchy, audit).sort((left, right) => Number(left.value) - Number(right.value));
  const describe = ({ value, conditions }: HierarchyNode): string =>
    `${formatFigure(value, audit)} where ${describeConditions(conditions)}`;
  return [...new Set([nodes[0], nodes[nodes.length - 1]])].map(describe).join('; ');
}

function hierarchyBlocks(audit: Audit): Block[] {
  const hierarchies = audit.hierarchies.filter((hierarchy) => largeNodes(hierarchy, audit).length > 0);
  if (hierarchies.length === 0 || isFlat(audit)) return [];
  const lines = hierarchies.slice(0, listedHierarchies).map((hierarchy): [string, string] => {
    const isPlain = hierarchy.origin === 'tree' || hierarchy.origin === 'values';
    const origin = isPlain ? '' : ` (from ${hierarchyOrigins[hierarchy.origin]})`;
    return [hierarchy.name, describeExtremes(hierarchy, audit) + origin];
  });
  const more = hierarchies.length - lines.length;
  const rest = more > 0 ? ` ${counted(more, 'more column')} and the whole trees are in the HTML and JSON reports.` : '';
  return [
    heading(`Hierarchies${inSample(audit)}`),
    note(
      `The columns that matter most, with their lowest and highest levels of at least ${formatRows(audit.minRows)}.${rest}`,
    ),
    facts(lines),
  ];
}

function contributionBlocks({ contributions, sample }: Audit): Block[] {
  if (!contributions) return [];
  return [
    heading(`Global contributions${inSample({ sample })}`),
    table(contributions, [
      figures('Contribution', ({ value }) => formatNumber(value)),
      words('Condition', ({ conditions }) => describeConditions(conditions)),
    ]),
  ];
}

export function auditBlocks(fileName: string, audit: Audit): Block[] {
  return [
    { kind: 'title', text: `Audit of ${fileName}` },
    facts([
      ...roleFacts(audit),
      [isCohort(audit) ? 'These rows' : 'Overall', !audit.comparison && describeOverall(audit)],
    ]),
    ...overallRemarks(audit).map((remark) => paragraph(remark)),
    ...comparisonBlocks(audit),
    ...changeBlocks(audit),
    ...findingBlocks(audit),
    ...mixBlocks(audit),
    ...audit.groups.flatMap((groups) => groupBlocks(groups, audit)),
    ...(audit.groups.some(({ groups }) => groups.some(({ verdict }) => verdict === 'too-few'))
      ? [note(tooFewCaveat)]
      : []),
    ...reviewBlocks(audit),
    ...rankedBlocks(sampleOf(audit)),
    ...hierarchyBlocks(audit),
    ...contributionBlocks(audit),
  ];
}
