import { greatest } from 'd3-array';
import { nodesUnder } from '../../model/hierarchy';
import { lengthPrice } from '../search/best-region';
import { rowsIn, type Region } from '../search/region';
import { scanOf } from '../search/scan';
import { treeSettingsOf, type Study } from '../search/study';
import { coarseTree } from '../search/trees/coarse-tree';
import { histogramOf, splitSample } from '../search/trees/histogram';
import { growTree } from '../search/trees/tree';
import type { Trial } from './judge';
import { pocketOf } from './pockets';

/**
 * A model's bias is searched without regard to the baseline's, so a region can join rows where it has grown to rows where
 * both have it. Gives the first part alone, where the rest does not matter.
 */
function withoutSharedBias(study: Study, { scan, tail, chanceLevel }: Trial, region: Region): Region {
  const { measure } = study;
  const ofGaps = { ...scan, test: scanOf(study, measure.test({ ...tail, lean: undefined }), scan.onProgress).test };
  const pocket = pocketOf(ofGaps, [...region], measure.everyRow, chanceLevel);
  const rest = pocket && rowsIn(measure.everyRow, region).without(rowsIn(measure.everyRow, pocket));
  return rest && !measure.matters(measure.figures(rest).value, 0, tail) ? pocket : region;
}

/** The halves and quarters of each column, or its commonest values. */
function coarseRegions({ measure, settings }: Study): Region[] {
  const sample = splitSample(measure.everyRow, measure.statistic.proxy);
  return settings.axes.flatMap((axis) => {
    const histogram = histogramOf(axis, sample);
    const tree = growTree(axis, histogram, treeSettingsOf(settings, sample.tally));
    return nodesUnder(coarseTree(tree, histogram)).map(({ clause }) => [clause]);
  });
}

/**
 * A proxy can lead to rows on which the value is undefined, such as those that one of two models never selects. Then
 * fewer conditions may show the gap, or in a comparison another column.
 */
function widened(study: Study, { tail, chanceLevel }: Trial, start: Region): Region {
  const { measure } = study;
  const bestOf = (regions: readonly Region[]): { region: Region; worth: number } | undefined =>
    greatest(
      regions.map((region) => ({
        region,
        worth: measure.evidence(rowsIn(measure.everyRow, region), measure.everyRow, tail) - lengthPrice * region.length,
      })),
      ({ worth }) => worth,
    );
  const subsets = start.reduce<Region[]>((some, clause) => some.flatMap((own) => [[...own, clause], own]), [[]]);
  const best = bestOf([start, ...subsets.slice(1, -1)]);
  const other = measure.sides && !(best && best.worth > chanceLevel) ? bestOf(coarseRegions(study)) : undefined;
  return (other && other.worth > chanceLevel ? other : best)?.region ?? start;
}

/** A region that a rough proxy found, in the words that its exact value bears out best. */
export function exactlyWorded(study: Study, trial: Trial, region: Region): Region {
  if (!study.measure.statistic.isRough) return region;
  return widened(study, trial, trial.tail.lean ? withoutSharedBias(study, trial, region) : region);
}
