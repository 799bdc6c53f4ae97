import { greatest } from 'd3-array';
import { mostRegions } from '../../model/limits';
import { bestSureRegion, PermutationTest } from '../findings/chance';
import { discover, earnsItsPrice } from '../findings/discover';
import { polish } from '../findings/polish';
import { ClusteredTest } from '../measures/clustered-test';
import { hasSpread } from '../measures/likelihood';
import { tailTest } from '../measures/tail-test';
import { rowsIn, type Region } from '../search/region';
import { sampledStudy } from '../search/sampled-study';
import { scanOf, type Scan } from '../search/scan';
import type { Study } from '../search/study';
import { seededRandom } from '../table/random';
import type { RowSet } from '../table/row-set';
import { sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { termOfAxis, termOfRows, type Term } from './additive-terms';
import type { Periods } from './comparable';
import { novelRows } from './novel-rows';

/** How the rows' shares have moved. */
export interface Mix {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly moved: readonly Region[];
  /** Audited rows that the reference has next to nothing like. They are expected to do as all its rows did, or a broken input would count as mix. */
  readonly novel: RowSet;
  /** What the mix is adjusted for: each feature, and the subgroups that moved or are weak. */
  readonly terms: readonly Term[];
  /** By row: 1 for an audited one, else 0. */
  readonly isNow: Float64Array;
}

/** This search runs many times, and needs neither the depth nor the rows of one for findings. */
const [budgetShare, sampledRows, mostWeakRegions] = [0.1, 100_000, 4];

function flagsOf({ dataset: { table, reference } }: Study): Float64Array {
  const flags = new Float64Array(table.rowCount).fill(1);
  for (const row of reference?.rows?.indices() ?? []) flags[row] = 0;
  return flags;
}

function movedRegions(study: Study, onProgress: () => void): Region[] {
  const { everyRow, design } = study.measure;
  const isNow = flagsOf(study);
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

export function mixOf(study: Study, periods: Periods, onProgress: () => void): Mix {
  const { everyRow } = study.measure;
  const { axes } = study.settings;
  const sample = sampledStudy(study, sampledRows / everyRow.size);
  const searched = sample?.study ?? study;
  const widened = (regions: readonly Region[]): Region[] => regions.map((region) => sample?.widened(region) ?? region);
  const [moved, weak] = [movedRegions, weakRegions].map((find) =>
    axes.length > 0 ? widened(find(searched, onProgress)) : [],
  );
  const reference = take(periods.before.indices(), sampleRows(periods.before.size, sampledRows));
  const terms = [
    ...axes.map((axis) => termOfAxis(axis, reference)),
    ...[...moved, ...weak].map((region) => termOfRows(rowsIn(everyRow, region))),
  ];
  return { moved, novel: novelRows(study, periods, moved), terms, isNow: flagsOf(study) };
}
