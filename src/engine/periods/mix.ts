import { bisectLeft, cumsum, greatest, range, sum } from 'd3-array';
import { codeCountOf, type NumberAxis } from '../features/axis';
import { isRangeClause } from '../features/clause';
import { bestSureRegion, PermutationTest } from '../findings/chance';
import { discover, earnsItsPrice, mostRegions } from '../findings/discover';
import { polish } from '../findings/polish';
import { ClusteredTest } from '../measures/clustered-test';
import { hasSpread } from '../measures/likelihood';
import type { Measure } from '../measures/measure';
import { tailTest } from '../measures/tail-test';
import { rowsIn, type Region } from '../search/region';
import { sampledStudy } from '../search/sampled-study';
import { leastDefined, scanOf, type Scan } from '../search/scan';
import type { Study } from '../search/study';
import { rowsInAny } from '../table/match-rows';
import { seededRandom } from '../table/random';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { missingCode } from '../table/table';
import { varianceOf, weightedTally, type Tally } from '../table/tally';
import { newValuesOf, type Periods } from './comparable';

/** How the rows' shares have moved. */
export interface Mix {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly moved: readonly Region[];
  /** Audited rows that the reference has next to nothing like. They are expected to do as all its rows did, or a broken input would count as mix. */
  readonly novel: RowSet;
  /** They share out the other rows. Within each, the mix has held as far as a search can tell. */
  readonly strata: readonly RowSet[];
}

/** The reference's rows of a kind speak for at most so many times their own share. */
const mostUpweighting = 10;

export function isKnown(rows: RowSet, { now, before }: Periods): boolean {
  const known = rows.countShared(before);
  return known >= leastDefined && rows.countShared(now) / now.size <= (mostUpweighting * known) / before.size;
}

const steps = 8;
/** The search for strata runs many times, and needs neither the depth nor the rows of one for findings. */
const [budgetShare, sampledRows, mostWeakRegions] = [0.1, 100_000, 4];

function movedRegions(study: Study, onProgress: () => void): Region[] {
  const { everyRow, design } = study.measure;
  const isNow = new Float64Array(everyRow.size).map((_, row) => +!study.dataset.reference?.rows?.has(row));
  // A block of time lies wholly in one period, which is no reason to doubt anything.
  const units = design.units.filter(({ isTime }) => !isTime);
  const random = seededRandom(study.options.seed);
  const leads = ([1, -1] as const).map((sign) => {
    const test = tailTest(isNow, { centre: 0, reach: 1 }, { sign, beyondZero: false }, { model: 'rates' });
    const plain = scanOf(study, test, onProgress);
    const scan: Scan = {
      ...plain,
      ...{ test: ClusteredTest.of(test, units, everyRow), criterion: 'divergence', minDefined: plain.minRows },
      budget: budgetShare * plain.budget,
    };
    return { scan, chance: new PermutationTest(scan, 2, random) };
  });
  const regions: Region[] = [];
  for (let rest = everyRow; regions.length < mostRegions && hasSpread(rest.tally(isNow));) {
    const found = leads.map((lead) => ({ ...lead, ...bestSureRegion(lead.scan, rest, lead.chance.bar) }));
    // Where one group has grown, all the others have shrunk, and the fewer rows are the news.
    const isMinority = ({ region }: { region: Region }): boolean => 2 * rowsIn(rest, region).size <= rest.size;
    const best = greatest(found, (each) => each.score * (isMinority(each) ? 2 : 1));
    const region = best?.chance.isBeatenBy(best.score) && polish(best.scan, rest, best.region);
    if (!best || !region || !earnsItsPrice(best.scan, rest, region)) break;
    regions.push(region);
    rest = rest.without(rowsIn(rest, region));
  }
  return regions;
}

/** Where the model is weak in both periods together. A change of mix matters only between rows that do differently. */
function weakRegions(study: Study, onProgress: () => void): readonly Region[] {
  const { measure, options } = study;
  return measure.tails('worse').flatMap((tail) => {
    const whole = scanOf(study, measure.test(tail), onProgress);
    const scan = { ...whole, budget: budgetShare * whole.budget };
    return discover(scan, new PermutationTest(scan, 1, seededRandom(options.seed)), measure.everyRow, mostWeakRegions)
      .regions;
  });
}

/** Splits each stratum by the regions in turn, where the reference can speak for both parts. */
function splitBy(strata: readonly RowSet[], regions: readonly Region[], periods: Periods): RowSet[] {
  return strata.flatMap((stratum) => {
    let rest = stratum;
    const parts = regions.flatMap((region) => {
      const rows = rowsIn(rest, region);
      if (!isKnown(rows, periods) || !isKnown(rest.without(rows), periods)) return [];
      rest = rest.without(rows);
      return rows;
    });
    return [...parts, rest];
  });
}

/** Rising ranges of like size, for a number along which the shares have moved, since they may have done so smoothly. */
function stepsOf(axis: NumberAxis): Region[] {
  const counts = cumsum(countCodes(axis.ranks.codes, codeCountOf(axis)));
  const ends = range(1, steps).map((step) => bisectLeft(counts, (step * counts[counts.length - 1]) / steps));
  return [...new Set(ends)].map((to) => [{ axis, from: 0, to }]);
}

export function mixOf(study: Study, periods: Periods, onProgress: () => void): Mix {
  const { everyRow } = study.measure;
  const sample = sampledStudy(study, sampledRows / everyRow.size);
  const searched = sample?.study ?? study;
  const widened = (regions: readonly Region[]): Region[] => regions.map((region) => sample?.widened(region) ?? region);
  const moved = study.settings.axes.length > 0 ? widened(movedRegions(searched, onProgress)) : [];
  const unknown = moved.map((region) => rowsIn(everyRow, region)).filter((rows) => !isKnown(rows, periods));
  const novel = unknown
    .reduce((all, rows) => all.or(rows), rowsInAny(study.dataset.table, newValuesOf(study, periods)))
    .and(periods.now);
  const sloping = moved.flat().find((clause) => isRangeClause(clause) && clause.to !== missingCode)?.axis;
  const splits =
    moved.length === 0
      ? []
      : [sloping?.kind === 'number' ? stepsOf(sloping) : [], widened(weakRegions(searched, onProgress)), moved];
  return {
    moved,
    novel,
    strata: splits.reduce((strata, regions) => splitBy(strata, regions, periods), [everyRow.without(novel)]),
  };
}

/**
 * What some rows' value would have moved by if each stratum in them had done as it did before; and how many times wider
 * the reference's interval is for being weighed anew.
 */
export function changeOfMix(
  { statistic, design }: Measure,
  { now, before }: Periods,
  { strata, novel }: Mix,
): { mix: number; widening: number } {
  if (strata.length === 1) return { mix: 0, widening: 1 };
  const tallyIn = (rows: RowSet): Tally => weightedTally(statistic.linear, rows.indices(), design.weights);
  const [all, whole] = [tallyIn(before), tallyIn(now).defined];
  const parts = [...strata, novel].map((rows) => {
    const was = tallyIn(rows.and(before));
    return { share: tallyIn(rows.and(now)).defined / whole, was: was.defined > 0 ? was : all };
  });
  const expected = sum(parts, ({ share, was }) => (share * was.sum) / was.defined);
  // A few rows that all agree are no more certain than others.
  const variance = sum(parts, ({ share, was }) => (share ** 2 * (varianceOf(was) || varianceOf(all))) / was.defined);
  return {
    mix: statistic.link.value(expected) - statistic.link.value(all.sum / all.defined) || 0,
    widening: Math.max(1, Math.sqrt((variance * all.defined) / varianceOf(all)) || 1),
  };
}
