import { greatest } from 'd3-array';
import { hasEnoughUnits } from '../../model/subgroup';
import { bestSureRegion, PermutationTest } from '../findings/chance';
import { earnsItsPrice, extentOf, mostRegions, type Extent } from '../findings/discover';
import { polish } from '../findings/polish';
import { jointFit } from '../measures/expectation/expectation';
import { residualTest } from '../measures/expectation/residual-tests';
import type { Measure } from '../measures/measure';
import { mostStrays } from '../measures/outliers';
import { lengthPrice, type BestRegion } from '../search/best-region';
import { rowsIn, type Region } from '../search/region';
import { leastDefined, ofAnySize, scanAmong, scanOf, type Scan } from '../search/scan';
import type { Study } from '../search/study';
import { seededRandom } from '../table/random';
import type { RowSet } from '../table/row-set';
import { changeTerms, changeTest } from './change-test';
import { periodsAmong, type Periods } from './comparable';
import { changeOfMix, isKnown, type Mix } from './mix';

export interface Changed {
  readonly region: Region;
  readonly isWorse: boolean;
}

export interface ChangedRegions extends Extent {
  readonly found: readonly Changed[];
  readonly shuffles: number;
  readonly chanceLevel: number;
}

interface Lead {
  readonly scan: Scan;
  readonly chance: PermutationTest;
  /** It searches the metric itself, and not the residuals of the model's output. */
  readonly isOfMetric: boolean;
}

/** Two standard errors, as a log-likelihood ratio. */
const someEvidence = 2;
/** A round has several scans, so each gets this share of one scan's budget. */
const budgetShare = 0.25;

/** Whether `value` is worse than `other` by the effect floor. */
const isPastFloor = (measure: Measure, value: number, other: number): boolean =>
  measure.harm(value) > measure.harm(other) &&
  measure.tails('worse').some((tail) => measure.matters(value, other, tail));

/** Whether some rows got worse or better, as they stand and at the mix that they had; nothing where that is slight or in doubt. */
function verdictOn(measure: Measure, own: Periods, mix: Mix, leastEvidence: number): boolean | undefined {
  const [now, was] = [own.now, own.before].map((some) => measure.estimate(some));
  if (
    now.value === null ||
    was.value === null ||
    ![now, was].every((side) => side.defined >= leastDefined && hasEnoughUnits(side))
  )
    return undefined;
  if (
    !(
      measure.evidence(own.now, own.before, { sign: now.value > was.value ? 1 : -1, beyondZero: false }) > leastEvidence
    )
  )
    return undefined;
  const [values, before] = [[now.value, now.value - changeOfMix(measure, own, mix).mix], was.value];
  if (values.every((value) => isPastFloor(measure, value, before))) return true;
  return values.every((value) => isPastFloor(measure, before, value)) ? false : undefined;
}

/** Outliers are left out on both sides, unless the audited rows have more than a few, and the reference far fewer. */
function withoutStrays(own: Periods, strays: RowSet): Periods {
  const [now, before] = [own.now, own.before].map((rows) => rows.countShared(strays));
  const areNew = now > mostStrays && now / own.now.size > (mostStrays * before) / own.before.size;
  return { now: areNew ? own.now : own.now.without(strays), before: own.before.without(strays) };
}

/** A score that has gone wrong shows in its residuals long before it does in the metric, so both are searched. */
function leadsOf(study: Study, periods: Periods, mix: Mix, onProgress: () => void): Lead[] {
  const { measure } = study;

  const residuals = measure
    .forecasts()
    .slice(0, 1)
    .map((forecast) => residualTest(jointFit(forecast), 'above', 0).values);
  const sources = [measure.test({ sign: 1, beyondZero: false }).values, ...residuals];
  const random = seededRandom(study.options.seed);
  return sources.flatMap((values, source) => {
    const terms = changeTerms(values, periods, mix);
    return ([1, -1] as const).map((sign) => {
      const plain = ofAnySize(scanOf(study, changeTest(terms, sign), onProgress), study);
      const scan: Scan = { ...plain, criterion: 'divergence', budget: budgetShare * plain.budget };
      // Only one side of the metric can fail a gate, and a residual's find must pass a second test.
      return { scan, chance: new PermutationTest(scan, sources.length, random), isOfMetric: source === 0 };
    });
  });
}

/** Rows that the reference has nothing like, as where an input has broken, may be a subgroup that it has under other columns. */
function otherwiseWorded({ scan, chance }: Lead, among: RowSet, region: Region): Region | undefined {
  const others = {
    ...scan,
    axes: scan.axes.filter(({ family }) => region.every(({ axis }) => axis.family !== family)),
  };
  const best = bestSureRegion(others, among, chance.bar);
  const polished = chance.isBeatenBy(best.score) ? polish(others, among, best.region) : undefined;
  return polished && 2 * rowsIn(rowsIn(among, region), polished).size > rowsIn(among, region).size
    ? polished
    : undefined;
}

/** Searches for the strongest change either way, tests it against chance, polishes it, sets its rows aside, and looks again. */
export function changedRegions(
  study: Study,
  periods: Periods,
  mix: Mix,
  strays: RowSet,
  onProgress: () => void,
): ChangedRegions {
  const { everyRow, statistic } = study.measure;
  const leads = leadsOf(study, periods, mix, onProgress);
  const [found, searches]: [Changed[], Extent[]] = [[], []];
  let rest = everyRow;
  const searchBy = (lead: Lead): BestRegion & { lead: Lead; scan: Scan; among: RowSet } => {
    const scan = scanAmong(lead.scan, rest);
    const best = bestSureRegion(scan, rest, lead.chance.bar);
    searches.push(best);
    return { ...best, lead, scan, among: rest };
  };
  let live = leads.map(searchBy);
  for (let rounds = 0; rounds < 2 * mostRegions;) {
    live = live.filter(({ lead, score }) => score > lead.chance.bar);
    const best = greatest(live, ({ score }) => score);
    if (!best) break;
    const { lead, scan } = best;
    // Setting rows aside seldom raises a score, so a search is repeated only once its last score is the highest.
    if (best.among !== rest) {
      live = live.with(live.indexOf(best), searchBy(lead));
      continue;
    }
    rounds++;
    const polished = lead.chance.isBeatenBy(best.score) && polish(scan, rest, best.region);
    if (!polished || !earnsItsPrice(scan, rest, polished)) {
      live = live.filter((other) => other !== best);
      continue;
    }
    const isNew = !isKnown(rowsIn(rest, polished), periods);
    const region = (isNew && otherwiseWorded({ ...lead, scan }, rest, polished)) || polished;
    const rows = rowsIn(rest, region);
    // A rough proxy proves nothing, so its rows must reach the chance level on their own.
    const least = lead.isOfMetric && statistic.isRough ? lead.chance.level + lengthPrice * region.length : someEvidence;
    const isWorse = verdictOn(study.measure, withoutStrays(periodsAmong(periods, rows), strays), mix, least);
    if (isWorse !== undefined) found.push({ region, isWorse });
    // Rows whose residuals alone have moved may still hold a change of the metric.
    if (isWorse !== undefined || lead.isOfMetric) rest = rest.without(rows);
    else live = live.filter((other) => other !== best);
  }
  return {
    ...{ found, ...extentOf(searches), isCutShort: live.length > 0 },
    shuffles: leads.reduce((total, { chance }) => total + chance.shuffles, 0),
    chanceLevel: Math.max(...leads.map(({ chance }) => chance.level)),
  };
}
