import { isShift } from '../../model/fault';
import { mostRegions } from '../../model/limits';
import { bent, sharesBend } from '../measures/expectation/bend';
import { bestCorrection, correctionOf, leastEvidence } from '../measures/expectation/correction';
import { distanceFromOutput, jointFit, levelled, recalibrated, withLinks } from '../measures/expectation/expectation';
import type { Expectation } from '../measures/expectation/fit-line';
import type { Way } from '../measures/expectation/forecasts';
import { residualTest } from '../measures/expectation/residual-tests';
import type { TailTest } from '../measures/tail-test';
import { lengthPrice, type BestRegion } from '../search/best-region';
import { rowsIn, type Region } from '../search/region';
import { leastDefined, objectiveOf, ofAnySize, scanOf, type Scan } from '../search/scan';
import type { Study } from '../search/study';
import { seededRandom } from '../table/random';
import type { RowSet } from '../table/row-set';
import { memoised } from '../table/statistics';
import { bulkShare, closelyWorded, isBulk, placed, sameOverlap, type Placed } from './borders';
import { bestSureRegion, PermutationTest } from './chance';
import { coreOf } from './core';
import { earnsItsPrice } from './discover';
import { printed, type Printed } from './judge';
import { departureOfOutput, diagnoseDeparture, marginOf, yardstickOf, type Yardstick } from './kinds';
import { causesOf } from './pockets';
import { polish } from './polish';

/** Rows whose truth departs from what the model's own output expects. */
export interface Departure extends Printed {
  /** The one that found it, and the score that chance reaches there. */
  readonly scan: Scan;
  readonly chanceLevel: number;
  /** Its gap from all other units is its proof, however few it has. */
  readonly isOutage?: true;
}

/** One way in which one forecast can fail. */
interface Lead {
  readonly forecast: number;
  readonly way: Way;
  chance: PermutationTest;
  margin: number;
  /** `owed` by its last search; once `due`, it puts them off no more. */
  pairs?: 'owed' | 'due';
}

interface Candidate {
  readonly lead: Lead;
  readonly scan: Scan;
  readonly region: Region;
  readonly rows: RowSet;
  readonly score: number;
}

/** A round has several scans, so each gets this share of one scan's budget. */
const budgetShare = 0.06;

const needSlope = (shifted: readonly Expectation[], rows: RowSet): boolean =>
  bestCorrection(shifted, rows).evidence >= leastEvidence;

/** Most of the table is no answer to "where?" if its slope is off just as the whole model's is, which is said once. */
function repeatsOverall({ overall }: Yardstick, rows: RowSet): boolean {
  if (!overall || isShift(overall.shape) || !isBulk(rows)) return false;
  return correctionOf(overall.expectation, rows).shape === overall.shape;
}

/** What is left after many departures is no better a guide than all rows, unless it bears the model's own output out. */
export function refitted(current: Expectation, rows: RowSet, isCurved: boolean): Expectation {
  if (isBulk(rows)) return recalibrated(current, rows);
  if (isCurved) return current;
  const refit = recalibrated(current, rows);
  return distanceFromOutput(refit, rows) < distanceFromOutput(current, rows) ? refit : current;
}

export function residualScan(study: Study, test: TailTest, among: RowSet, onProgress: () => void): Scan {
  const scan = ofAnySize(scanOf(study, test, onProgress, among), study);
  return { ...scan, criterion: 'divergence', minDefined: leastDefined, budget: budgetShare * scan.budget };
}

/** Each departure that is found changes what is expected of the other rows. */
export class DepartureSearch {
  readonly found: (Departure & Pick<Lead, 'way'>)[] = [];
  readonly searches: BestRegion[] = [];
  readonly leads: Lead[];
  soundRows: RowSet;
  expectations: Expectation[];
  /** Each band has been moved to its own rows. The model is bent where all rows needed that alike. */
  isCurved = false;
  isBent = false;
  /** A fault with predictions of its own hides in the slope, so a slope is believed only once no region explains it. */
  private doubtsSlope = false;

  /** Those whose last region was too little noisier than the other rows, which a later departure may have made noisy. */
  private waiting = new Set<Lead>();
  /** Those that may still find something. */
  private live: Lead[];

  constructor(
    private readonly study: Study,
    among: RowSet,
    private readonly onProgress: () => void,
  ) {
    const forecasts = study.measure.forecasts();
    const isWhole = among.size === among.rowCount;
    this.soundRows = among;
    this.expectations = forecasts.map(jointFit).map((joint) => (isWhole ? joint : recalibrated(joint, among)));
    const ways = forecasts.flatMap(({ ways }, forecast) => ways.map((way) => ({ forecast, way })));
    const random = seededRandom(study.options.seed);
    this.live = this.leads = ways.map(({ forecast, way }) => {
      const scan = this.scanOf(this.expectations[forecast], way);
      const chance = new PermutationTest(scan, ways.length, random, isWhole ? undefined : among);
      return { forecast, way, chance, margin: 0 };
    });
    this.doubtSlope();
  }

  private renewChance(): void {
    for (const lead of this.live)
      lead.chance = lead.chance.after(() => this.scanOf(this.expectations[lead.forecast], lead.way), this.soundRows);
  }

  /** Returns whether a limit ended it. Rounds that only mend the expectation have their own, or they would use up the findings'. */
  run(): boolean {
    for (let idleRounds = 0; this.found.length < mostRegions && idleRounds < mostRegions;) {
      const before = this.found.length;
      if (!this.round()) return false;
      if (this.found.length === before) idleRounds++;
    }
    return true;
  }

  /** Returns whether there may be more. */
  private round(): boolean {
    const candidates = this.candidates();
    if (candidates.length > 0 && this.examine(...this.blamed(candidates))) {
      if (this.doubtsSlope) this.doubtSlope();
      for (const lead of this.waiting) lead.margin = 0;
      [this.live, this.waiting] = [[...new Set([...this.live, ...this.waiting])], new Set()];
      this.renewChance();
      return true;
    }
    if (!this.doubtsSlope) return candidates.length > 0;
    [this.doubtsSlope, this.live] = [false, this.leads];
    this.expectations = this.expectations.map((expectation) => recalibrated(expectation, this.soundRows));
    return true;
  }

  /** Goes back to a shift alone, if the sound rows clearly need more than that. */
  private doubtSlope(): void {
    const shifted = this.expectations.map(({ forecast }) =>
      this.soundRows.size === this.soundRows.rowCount
        ? levelled(forecast)
        : recalibrated(levelled(forecast), this.soundRows, false),
    );
    this.doubtsSlope = isBulk(this.soundRows) && needSlope(shifted, this.soundRows);
    if (this.doubtsSlope) this.expectations = shifted;
  }

  /** Returns whether it was kept. */
  private examine(lead: Lead, { scan, region, apart }: Placed): boolean {
    const { soundRows, expectations, doubtsSlope } = this;
    const rows = rowsIn(soundRows, region);
    const others = soundRows.without(rows);
    const yardstick = yardstickOf(this.study, apart, others);
    if (!this.isCurved && isBulk(soundRows)) {
      const isShared = sharesBend(expectations[lead.forecast], apart[lead.forecast], rows, others, region.length);
      if (isShared || repeatsOverall(yardstick, rows)) {
        [this.isCurved, this.isBent] = [!doubtsSlope, !doubtsSlope && isShared];
        if (this.isCurved) this.expectations = expectations.map((stiff) => bent(stiff, soundRows, true));
        return false;
      }
    }
    // The doubted slope gave the first score, which therefore proves nothing.
    const ownScore = objectiveOf(scan, soundRows.tally(scan.test.values)).score(rows.tally(scan.test.values));
    const isProven = doubtsSlope
      ? ownScore - lengthPrice * region.length > lead.chance.level
      : earnsItsPrice(scan, soundRows, region);
    if (isProven && this.keep(scan, lead, region, yardstick)) {
      this.expectations = apart;
      return true;
    }
    if (doubtsSlope) return false;
    if (isProven) this.pass(lead, region);
    else this.giveUp(lead);
    return false;
  }

  private giveUp(lead: Lead): void {
    if (lead.pairs === 'owed') lead.pairs = 'due';
    else this.live = this.live.filter((other) => other !== lead);
  }

  /** Gets past a departure that does not matter. Its rows are corrected and stay in the search, where that removes it. */
  private pass(lead: Lead, region: Region): void {
    const current = this.expectations[lead.forecast];
    const rows = rowsIn(this.soundRows, region);
    const { evidence, linkOf } = correctionOf(current, rows);
    if (evidence >= leastEvidence) {
      const corrected = withLinks(
        current.forecast,
        (row) => (rows.has(row) ? linkOf(row) : current.links[row]),
        this.soundRows,
      );
      this.expectations = this.expectations.with(lead.forecast, corrected);
    } else {
      this.waiting.add(lead);
      if (lead.margin > 0) this.giveUp(lead);
    }
    // In a large table, departures too slight to matter would take every round.
    lead.margin = marginOf(this.study);
  }

  private fitTo(rows: RowSet): Expectation[] {
    if (this.doubtsSlope && isBulk(rows)) {
      // A slope that is mere noise on these rows would be carried far out, to the predictions of the others.
      const shifted = this.expectations.map((expectation) => recalibrated(expectation, rows, false));
      if (!needSlope(shifted, rows)) return shifted;
    }
    return this.expectations.map((expectation) => refitted(expectation, rows, this.isCurved));
  }

  private scanOf(expectation: Expectation, way: Way, margin = 0): Scan {
    return residualScan(this.study, residualTest(expectation, way, margin), this.soundRows, this.onProgress);
  }

  /** The first has beaten chance. */
  private candidates(): Candidate[] {
    const searched = this.live.map((lead) => {
      const scan = this.scanOf(this.expectations[lead.forecast], lead.way, lead.margin);
      const best = bestSureRegion(
        scan,
        this.soundRows,
        lead.chance.bar,
        lead.pairs === 'due' ? Infinity : lead.chance.ample,
      );
      if (lead.pairs !== 'due') lead.pairs = best.owesPairs && 'owed';
      this.searches.push(best);
      return { ...best, lead, scan, rows: rowsIn(this.soundRows, best.region) };
    });
    const isLarge = ({ rows }: Candidate): boolean => rows.size > (1 - bulkShare) * this.soundRows.size;
    // Rows that are merely noisy score highly, and would be set aside with any fault that lies in them.
    const gainOf = memoised(
      ({ lead, rows }: Candidate): number => correctionOf(this.expectations[lead.forecast], rows).evidence,
    );
    // A region that holds much of the table is often only the mirror of a smaller one, which has pulled the fit.
    const candidates = searched
      .filter(({ score, lead }) => score > lead.chance.bar)
      .sort((a, b) => +isLarge(a) - +isLarge(b) || gainOf(b) - gainOf(a));
    // A weak candidate costs many shuffles to test, and is often gone once a stronger one is set aside.
    while (candidates.length > 0 && !candidates[0].lead.chance.isBeatenBy(candidates[0].score)) candidates.shift();
    this.live = candidates.map(({ lead }) => lead);

    return candidates;
  }

  private place({ lead, scan, region, score }: Candidate): Placed {
    const { soundRows } = this;
    return placed(polish(scan, soundRows, region), lead.way, score, {
      ...{ soundRows, forecast: lead.forecast },
      fitTo: (rows) => this.fitTo(rows),
      scanOf: (expectation, way) => this.scanOf(expectation, way),
    });
  }

  /** Where all the other rows are a candidate too, the fewer are at fault, unless the output is right there as it stands. */
  private blamed([top, ...others]: readonly Candidate[]): [Lead, Placed] {
    const first = this.place(top);
    const rows = rowsIn(this.soundRows, first.region);
    const rest = this.soundRows.without(rows);
    const mirror = others.find((other) => other.rows.jaccard(rest) > sameOverlap);
    if (!mirror) return [top.lead, first];
    const [fewer, fewerRows] = rows.size <= rest.size ? [top, rows] : [mirror, rest];
    const isRight = this.expectations.every((each) => departureOfOutput(each, fewerRows).size < marginOf(this.study));
    const turns = isRight === (fewer === top) && mirror.lead.chance.isBeatenBy(mirror.score);
    return turns ? [mirror.lead, this.place(mirror)] : [top.lead, first];
  }

  /** Returns whether the region, or a cause in it, matters. */
  private keep(scan: Scan, { chance, way }: Lead, whole: Region, yardstick: Yardstick): boolean {
    const { study, soundRows } = this;
    const kept = causesOf(scan, whole, soundRows, chance.level)
      .map((cause) =>
        coreOf(scan, soundRows, cause, bestCorrection(yardstick.expectations, rowsIn(soundRows, cause)), chance.level),
      )
      .map((region) => ({
        ...printed(study, closelyWorded(scan, region, soundRows)),
        scan,
        way,
        chanceLevel: chance.level,
      }))
      .filter((each) => diagnoseDeparture(study, yardstick, { ...each, ownRows: each.rows.and(soundRows) }));
    this.found.push(...kept);
    this.soundRows = kept.reduce((rows, departure) => rows.without(departure.rows), soundRows);
    return kept.length > 0;
  }
}
