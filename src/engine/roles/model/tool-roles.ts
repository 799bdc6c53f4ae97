import { labelCount } from '../../table/labels';
import { isProbability, rangeOf } from '../../table/statistics';
import { isNumber, type Column } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import { tools, type Tool } from '../columns/conventions';

const named = ['truth', 'prediction', 'score', 'part', 'likely', 'suspect'] as const;

export type ToolRole = (typeof named)[number] | 'beforePrediction';

function claimsOf(tool: Tool, columns: readonly Column[], centres: readonly Column[]): [Column, ToolRole][] {
  const isPrefixed = (name: string): boolean =>
    columns.some((other) => other.name !== '' && name.startsWith(other.name, 2));
  const fitting = (pattern?: RegExp): Column[] =>
    columns.filter(({ name }) => pattern?.test(name) && (!tool.prefixesTruth || isPrefixed(name)));
  if (tool.signs?.some((sign) => fitting(sign).length === 0)) return [];
  const scores = fitting(tool.score);
  const least = tool.hasConfidence && scores.length === 1 ? 1 / labelCount(fitting(tool.prediction)[0]) - 0.005 : 0;
  if (!scores.every((score) => isNumber(score) && isProbability(score) && rangeOf(score).least >= least)) return [];
  const as = (role: ToolRole, some: readonly Column[]): [Column, ToolRole][] => some.map((column) => [column, role]);
  const before = fitting(tool.afterTruth).map((next) => columns[columns.indexOf(next) - 1]);
  const byName = named.flatMap((role) => as(role, fitting(tool[role])));
  return [...as('prediction', tool.boundsModels ? centres : []), ...as('beforePrediction', before), ...byName];
}

/** What the conventions of the tools that may have written the file say of its columns. Bounds are named after `centres`. */
export function toolRolesOf(columns: readonly Column[], centres: readonly Column[]): Map<Column, ToolRole> {
  const hasPrediction = columns.some((column) => hintsOf(column).prediction === 2);
  const open = tools.filter(({ isFallback }) => !(isFallback && hasPrediction));
  return new Map(open.flatMap((tool) => claimsOf(tool, columns, centres)).reverse());
}
