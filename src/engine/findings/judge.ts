import { auditDefaults } from '../../model/defaults';
import type { Contrast, Finding } from '../../model/subgroup';
import { contrastOf, jaccard } from '../audit/contrast';
import type { Study } from '../audit/study';
import { mainConfusion } from '../explain/breakdown';
import { conditionsOf, type Region } from '../search/region';
import { matchRows } from '../table/match-rows';
import { tallyOf } from '../table/tally';
import { alternativeRegions, leastOverlap } from './alternatives';
import type { Chance } from './chance';
import { excessIn } from './discover';
import { floorValue } from './effect-floor';
import { objectiveOf, tallyIn, type Inquiry } from './inquiry';
import { pocketOf, trimmed } from './pockets';
import { inside, outside, sizeOf, type RowSet } from './row-set';
import { findingSentence } from './sentences';

/** A region with its figures, taken from the rows that its printed conditions select. */
interface Measured {
  readonly region: Region;
  readonly mask: Uint8Array;
  readonly contrast: Contrast;
}

const mostAlternatives = 3;
/** Against all other rows: beating only the easy ones that earlier findings left over is not enough. */
const leastOwnScore = 4;
const mostRetoldShare = 0.15;

function measure(study: Study, region: Region, within?: Uint8Array): Measured {
  const conditions = conditionsOf(region);
  const mask = matchRows(study.dataset.table, conditions);
  return { region, mask, contrast: contrastOf(study, conditions, mask, within) };
}

/** Whether a subgroup clears the effect floor, so many times over, beside rows of the value `beside`. */
function matters(
  { outcome, extremes, options }: Study,
  { evidence: { likelihood: aim }, minRows }: Inquiry,
  { rows, value }: Contrast,
  beside: number | null,
  times = 1,
): boolean {
  if (value === null || beside === null || rows < minRows) return false;
  // Where zero is ideal, passing it and going further out on the other side is not better.
  if (outcome.kind === 'signed' && !aim.beyondZero && Math.abs(value) >= Math.abs(beside)) return false;
  const floor = floorValue(
    outcome,
    extremes.ordinary,
    aim,
    (options.effectFloor ?? auditDefaults.effectFloor) ** times,
    beside,
  );
  return aim.sign * (value - floor) >= 0 && value !== beside;
}

/** The share of the whole loss that lies in these rows. */
export function lossShareOf({ outcome, all }: Study, mask: Uint8Array): number | null {
  if (outcome.kind !== 'loss') return null;
  const part = tallyOf(outcome.values, mask);
  return outcome.metric.worse === 'lower' ? (part.defined - part.sum) / (all.defined - all.sum) : part.sum / all.sum;
}

function alternativesOf({ dataset }: Study, inquiry: Inquiry, { region, mask }: Measured): Finding['alternatives'] {
  return alternativeRegions(inquiry, region)
    .slice(0, mostAlternatives)
    .map((alternative) => {
      const conditions = conditionsOf(alternative);
      const own = matchRows(dataset.table, conditions);
      return { conditions, rows: own.reduce((count, isInside) => count + isInside, 0), overlap: jaccard(own, mask) };
    })
    .filter(({ overlap }) => overlap >= leastOverlap);
}

/**
 * How many times over a region must clear the floor. Where its rows outside the earlier regions are not even worse
 * than average, its figures are borrowed from the overlap: twice then, and never if it mostly retells those regions.
 */
function floorsToClear(inquiry: Inquiry, region: Region, ownRows: RowSet): number {
  if (excessIn(inquiry, inside(ownRows, region)) > 0) return 1;
  const retold = sizeOf(inside(inquiry.rows, region)) - sizeOf(inside(ownRows, region));
  return retold > mostRetoldShare * (inquiry.evidence.all.rows - sizeOf(ownRows)) ? Infinity : 2;
}

/** Turns a region that beat chance into a finding, unless it does not matter. Its pocket may then stand alone. */
export function judge(
  study: Study,
  inquiry: Inquiry,
  region: Region,
  earlier: readonly Region[],
  chance: Chance,
): { finding: Finding; mask: Uint8Array } | undefined {
  const ownRows = outside(inquiry.rows, earlier);
  const ifItStands = (part: Region): Measured | undefined => {
    const floors = floorsToClear(inquiry, part, ownRows);
    const score = objectiveOf(inquiry, inquiry.evidence.all).score(tallyIn(inquiry, inside(inquiry.rows, part)));
    if (floors === Infinity || score < leastOwnScore || part.length > inquiry.limits.maxLength) return undefined;
    const measured = measure(study, part);
    return matters(study, inquiry, measured.contrast, measured.contrast.rest.value, floors) ? measured : undefined;
  };
  // Among its own rows, or the pocket would merely be the overlap with an earlier finding.
  const inner = pocketOf(inquiry, region, ownRows, chance);
  const whole = ifItStands(region) ?? (inner && ifItStands(trimmed(inquiry, inner)));
  if (!whole) return undefined;
  const { contrast, mask } = whole;
  const { value, divergence, t, interval, rest, defined } = contrast;
  if (value === null || divergence === null || t === null || interval === null || rest.value === null) return undefined;
  const pocket = inner && whole.region === region ? measure(study, inner, mask).contrast : undefined;
  const confusion = mainConfusion(study.dataset, study.outcome, mask);
  const reference =
    inquiry.evidence.likelihood.beyondZero && (study.outcome.sides || value * rest.value < 0) ? 0 : rest.value;
  const finding: Finding = {
    sentence: findingSentence(study, contrast),
    ...contrast,
    ...{ value, divergence, t, interval },
    excess: defined * Math.abs(value - reference),
    lossShare: lossShareOf(study, mask),
    alternatives: alternativesOf(study, inquiry, whole),
    ...(pocket && matters(study, inquiry, pocket, value) && { pocket }),
    ...(confusion && { confusion }),
  };
  return { finding, mask };
}
