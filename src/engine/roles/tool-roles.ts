import { isProbability } from '../table/statistics';
import type { Column } from '../table/table';
import { hintsOf } from './column-names';
import { tools } from './conventions';

const named = ['truth', 'prediction', 'score', 'part', 'likely', 'suspect'] as const;

export type ToolRole = (typeof named)[number] | 'beforePrediction';

/** What the conventions of the tools that may have written the file say of its columns. Bounds are named after `centres`. */
export function toolRolesOf(columns: readonly Column[], centres: readonly Column[]): Map<Column, ToolRole> {
  const hasPrediction = columns.some((column) => hintsOf(column).prediction === 2);
  const fitting = (pattern?: RegExp): Column[] => columns.filter(({ name }) => pattern?.test(name));
  const claims = tools
    .filter(
      ({ signs = [], isFallback }) => signs.every((sign) => fitting(sign).length > 0) && !(isFallback && hasPrediction),
    )
    .filter(({ score }) => !score || fitting(score).every(isProbability))
    .flatMap((tool): [Column, ToolRole][] => [
      ...(tool.boundsModels ? centres : []).map((centre): [Column, ToolRole] => [centre, 'prediction']),
      ...fitting(tool.afterTruth).map((next): [Column, ToolRole] => [
        columns[columns.indexOf(next) - 1],
        'beforePrediction',
      ]),
      ...named.flatMap((role) => fitting(tool[role]).map((column): [Column, ToolRole] => [column, role])),
    ]);
  return new Map(claims.reverse());
}
