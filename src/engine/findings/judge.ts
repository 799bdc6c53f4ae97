import { hasEnoughUnits, measuredAlike, type Gap } from '../../model/subgroup';
import type { Tail } from '../measures/tail-test';
import { lengthPrice } from '../search/best-region';
import { conditionsOf, type Region } from '../search/region';
import type { Scan } from '../search/scan';
import type { Study } from '../search/study';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { pocketOf } from './pockets';

/** A region with the rows that its printed conditions select, which all its figures are taken from. */
export interface Printed {
  readonly region: Region;
  readonly rows: RowSet;
}

export const printed = ({ dataset }: Study, region: Region): Printed => ({
  region,
  rows: matchRows(dataset.table, conditionsOf(region)),
});

export const rowsOutside = ({ measure }: Study, regions: readonly Printed[]): RowSet =>
  regions.reduce((rows, region) => rows.without(region.rows), measure.everyRow);

/** A region's rows outside the stronger regions, which come before it, against the rows outside them all. */
export function apartOf(study: Study, regions: readonly Printed[], index: number): { rows: RowSet; contrast: Gap } {
  const rows = regions[index].rows.and(rowsOutside(study, regions.slice(0, index)));
  return { rows, contrast: study.measure.contrast(rows, rowsOutside(study, regions)) };
}

/** What some rows add up to beyond the others of their contrast, with both measured alike. */
export const excessAlike = ({ measure }: Study, rows: RowSet, contrast: Gap, tail: Tail): number =>
  measure.excess(rows.without(measure.outliersBeside(rows)), measuredAlike(contrast).rest.value ?? 0, tail);

/** What a search of one side of the metric found its regions with. */
export interface Trial {
  readonly scan: Scan;
  readonly tail: Tail;
  readonly chanceLevel: number;
}

/** A fringe has at most so many times the rows that it surrounds. More are a weakness of their own. */
const widestFringe = 4;

function stands(study: Study, { scan, tail, chanceLevel }: Trial, regions: readonly Printed[], index: number): boolean {
  const { measure } = study;
  const { region, rows } = regions[index];
  const { rows: ownRows, contrast } = apartOf(study, regions, index);
  const excessIn = (some: RowSet): number => excessAlike(study, some, contrast, tail);
  // The fringe of a finding is often worse than the rest too, and is then worded as a wider region around it.
  const isAround = regions
    .slice(0, index)
    .some(
      ({ rows: stronger }) => stronger.countShared(rows) > Math.max(stronger.size / 2, ownRows.size / widestFringe),
    );
  if (isAround && excessIn(rows.without(ownRows)) > excessIn(ownRows)) return false;
  return (
    rows.size >= scan.minRows &&
    region.length <= scan.maxLength &&
    measure.matters(measure.figures(measure.steady(ownRows)).value, contrast.rest.value, tail) &&
    [contrast, contrast.rest].every(hasEnoughUnits) &&
    measure.bearsOut(
      measure.steady(ownRows),
      rowsOutside(study, regions),
      tail,
      chanceLevel + lengthPrice * region.length,
    )
  );
}

/**
 * The regions that clear the effect floor against the rows outside the others. Of one that does not, a pocket may.
 * They follow those that are `settled`, which stand whatever happens.
 */
export function judge(study: Study, trial: Trial, settled: readonly Printed[], regions: readonly Region[]): Printed[] {
  const { scan, chanceLevel } = trial;
  const standing = [...settled, ...regions.map((region) => printed(study, region))];
  // Dropping a region changes the rows that the others are judged on, so the weakest goes first and all are judged again.
  for (let index = standing.length - 1; index >= settled.length; index--) {
    if (stands(study, trial, standing, index)) continue;
    const [{ region }] = standing.splice(index, 1);
    const pocket = regions.includes(region) && pocketOf(scan, region, rowsOutside(study, standing), chanceLevel);
    if (pocket) standing.splice(index, 0, printed(study, pocket));
    index = standing.length;
  }
  return standing;
}
