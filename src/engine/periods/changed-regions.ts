import { greatest } from 'd3-array';
import type { Condition } from '../../model/condition';
import { mostRegions } from '../../model/limits';
import { bestSureRegion } from '../findings/chance';
import { earnsItsPrice, extentOf, type Extent } from '../findings/discover';
import { polish } from '../findings/polish';
import { lengthPrice, type BestRegion } from '../search/best-region';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, scanAmong, type Scan } from '../search/scan';
import type { RowSet } from '../table/row-set';
import { leadsOf, type Lead } from './leads';
import { isKnown } from './novel-rows';
import { verdictOn, type Comparison } from './verdict';

export interface Changed {
  readonly region: Region;
  /** The true class, where the change is of that alone. */
  readonly ofClass: readonly Condition[];
  readonly isWorse: boolean;
  /** For an outage: the reference rows that it is set against. */
  readonly earlier?: RowSet;
}

export interface ChangedRegions extends Extent {
  readonly found: readonly Changed[];
  readonly shuffles: number;
  readonly chanceLevel: number;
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

/** The surplus draws the sharper border, so it is taken unless that loses some of the change. Nothing where no change is left. */
function bordered(lead: Lead, among: RowSet, start: Region): Region | undefined {
  const change = scanAmong(lead.change, among);
  const { score, price } = objectiveOf(change, among.tally(change.test.values));
  const evidenceOf = (region: Region): number => {
    const rows = rowsIn(among, region);
    return score(rows.tally(change.test.values)) / change.test.overstatement(rows);
  };
  const plain = polish(change, among, start);
  const from = lead.scan === lead.surplus ? start : plain;
  const sharp = lead.surplus ? polish(scanAmong(lead.surplus, among), among, from) : plain;
  // Polishing on the change would make one out of noise.
  if (lead.scan === lead.surplus && evidenceOf(sharp) < price) return undefined;
  const region = evidenceOf(sharp) >= Math.max(price, evidenceOf(plain) - price) ? sharp : plain;
  return earnsItsPrice(change, among, region) ? region : undefined;
}

/** Searches for the strongest change, tests it against chance, polishes it, sets its rows aside, and looks again. */
export function changedRegions(comparison: Comparison): ChangedRegions {
  const { everyRow, statistic } = comparison.study.measure;
  const leads = leadsOf(comparison);
  const [found, searches]: [Changed[], Extent[]] = [[], []];
  // A subgroup can look better for having given up on a rare class, so that class's rows are set aside on their own.
  let [rest, restOfRare] = [everyRow, leads.find(({ rare }) => rare)?.rare?.rows ?? everyRow];
  const restOf = ({ rare }: Lead): RowSet => (rare ? restOfRare : rest);
  const searchBy = (lead: Lead): BestRegion & { lead: Lead; scan: Scan; among: RowSet } => {
    const among = restOf(lead);
    const scan = scanAmong(lead.scan, among);
    const best = bestSureRegion(scan, among, lead.chance.bar);
    searches.push(best);
    return { ...best, lead, scan, among };
  };
  let live = leads.map(searchBy);
  for (let rounds = 0; rounds < 2 * mostRegions;) {
    live = live.filter(({ lead, score }) => score > lead.chance.bar);
    // A surplus is only for what the others miss: its score is the higher, and leans towards rows that were always hard.
    const direct = live.filter(({ lead }) => lead.scan !== lead.surplus);
    const best = greatest(direct.length > 0 ? direct : live, ({ score }) => score);
    if (!best) break;
    const { lead, scan, among } = best;
    // Setting rows aside seldom raises a score, so a search is repeated only once its last score is the highest.
    if (among !== restOf(lead)) {
      live = live.with(live.indexOf(best), searchBy(lead));
      continue;
    }
    rounds++;
    const polished = lead.chance.isBeatenBy(best.score) && bordered(lead, among, best.region);
    if (!polished) {
      live = live.filter((other) => other !== best);
      continue;
    }
    const isNew = !isKnown(rowsIn(among, polished), comparison.periods);
    const region = (isNew && otherwiseWorded({ ...lead, scan }, among, polished)) || polished;
    // A rough proxy proves nothing, so its rows must reach the chance level on their own.
    const least = lead.isOfMetric && statistic.isRough ? lead.chance.level + lengthPrice * region.length : undefined;
    const isWorse = verdictOn(comparison, rowsIn(among, region), least);
    if (isWorse !== undefined) found.push({ region, ofClass: lead.rare ? [lead.rare.condition] : [], isWorse });
    // Rows whose residuals alone have moved may still hold a change of the metric.
    if (isWorse === undefined && !lead.isOfMetric) live = live.filter((other) => other !== best);
    else if (isWorse || !lead.rare) rest = rest.without(rowsIn(rest, region));
    if (isWorse || lead.rare) restOfRare = restOfRare.without(rowsIn(restOfRare, region));
  }
  return {
    ...{ found, ...extentOf(searches), isCutShort: live.length > 0 },
    shuffles: leads.reduce((total, { chance }) => total + chance.shuffles, 0),
    chanceLevel: Math.max(...leads.map(({ chance }) => chance.level)),
  };
}
