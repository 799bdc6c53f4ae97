import type { Audit } from '../model/audit';
import type { Roles, UnitInfo } from '../model/roles';
import type { Estimate } from '../model/subgroup';
import { listOf } from './lists';
import { counted, formatCount, formatRows } from './numbers';
import { inSample } from './sample';

const idEnd = /[\s_.-]*(id|ids|key|uuid|guid|no|nr|num|number|code|name)$|^id[\s_.-]+/;
const irregularPlurals = new Map([
  ['person', 'people'],
  ['series', 'series'],
]);
const timeNoun = /^(day|hour|week|month|minute|period|step|date)$/;

/** "patient" for `patient_id`. */
function nounOf({ kind, columns: [column = ''], timesEach }: UnitInfo): string {
  const name = column.toLowerCase();
  if (kind === 'time')
    return timesEach !== 1 ? 'time block' : timeNoun.test(name) ? name : name === 'ds' ? 'date' : 'time';
  const stem = name.replace(idEnd, '');
  if (stem === 'unique') return 'series';
  return kind === 'id' && /^[a-z]{3,}$/.test(stem) && /[aeiou]/.test(stem) && !stem.endsWith('s') ? stem : 'unit';
}

function countedAs(count: number, noun: string): string {
  const plural = irregularPlurals.get(noun) ?? noun.replace(/([^aeiou])y$/, '$1ie').replace(/(ch|sh|x)$/, '$1e') + 's';
  return count === 1 ? counted(1, noun) : `${formatCount(count)} ${plural}`;
}

/** "23 patients", or with a metric of queries "41 queries". */
export function countUnits(
  { units = [], defined }: Pick<Estimate, 'units' | 'defined'>,
  { roles, metric }: Audit,
): string[] {
  const counts = (roles.units ?? []).flatMap((unit, index) =>
    index < units.length ? countedAs(units[index], nounOf(unit)) : [],
  );
  return metric.isPerQuery ? [countedAs(defined, 'query'), ...counts] : counts;
}

/** "412 rows, 23 patients" */
export const describeSize = (estimate: Pick<Estimate, 'rows' | 'units' | 'defined'>, audit: Audit): string =>
  [formatRows(estimate.rows), ...countUnits(estimate, audit)].join(', ');

function sourceOf({ kind, columns, isRun, timesEach = 1 }: UnitInfo): string {
  if (kind === 'values') return `${isRun ? 'consecutive ' : ''}rows that share ${listOf(columns, 6)}`;
  if (columns.length === 0) return `${formatRows(timesEach)} each, in the file's order`;
  return timesEach > 1 ? `${formatCount(timesEach)} values of ${columns[0]} each` : columns[0];
}

function describeUnit(unit: UnitInfo): string {
  return `${countedAs(unit.count, nounOf(unit))} (${sourceOf(unit)})`;
}

export const describeUnits = ({ units = [] }: Roles): string => units.map(describeUnit).join(' and ');

/** That the units differ is no finding, so it is said once. */
export function unitRemark(
  { roles, worstUnits = [], metric, comparison, sample }: Audit,
  format: (value: number | null) => string,
): string | undefined {
  const worst = roles.units?.flatMap((unit, index) => {
    const nameOf = (label: string): string => {
      if (unit.kind === 'values') return `(${label})`;
      if (unit.columns.length === 0) return `${Number(unit.timesEach) > 1 ? 'the block from ' : ''}row ${label}`;
      if (Number(unit.timesEach) > 1) return `the block from ${label}`;
      return /^\d+$/.test(label) ? `${unit.columns[0]} ${label}` : label;
    };
    const listed = worstUnits.at(index)?.map(({ label, value }) => `${nameOf(label)} (${format(value)})`) ?? [];
    return listed.length > 0 ? listed.join(', ') : [];
  });
  if (!worst) return undefined;
  const lead = `The rows come from ${describeUnits(roles)}${inSample({ sample })}, which the chance test and every interval allow for.`;
  return worst.length === 0
    ? lead
    : `${lead} That these differ is no finding. ${comparison ? 'The change' : metric.title} is worst for ${worst.join('; and for ')}.`;
}
