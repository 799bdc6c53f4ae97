import { auditDefaults } from '../../model/defaults';
import type { Contrast, Finding } from '../../model/subgroup';
import { contrastOf, jaccard } from '../audit/contrast';
import type { Study } from '../audit/study';
import { mainConfusion } from '../inspect/breakdown';
import { tallyOf } from '../outcomes/estimate';
import { matchRows } from '../table/match-rows';
import { alternativeRegions, leastOverlap } from './alternatives';
import type { Chance } from './chance';
import { excessIn } from './discover';
import { floorValue } from './effect-floor';
import { objectiveOf, tallyIn, type Inquiry } from './inquiry';
import { pocketOf } from './pockets';
import { conditionsOf, type Region } from './region';
import { inside, outside } from './row-set';
import { findingSentence } from './sentences';

/** A region with its figures, taken from the rows that its printed conditions select. */
interface Measured {
  readonly region: Region;
  readonly mask: Uint8Array;
  readonly contrast: Contrast;
}

const mostAlternatives = 3;
const leastOwnScore = 4;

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
 * Turns a region that beat chance into a finding, unless it is under the effect floor. Its pocket may then stand alone.
 * Where the rows that no earlier region holds are not even worse than average, the figures are borrowed from the overlap,
 * so they must clear the floor twice.
 */
export function judge(
  study: Study,
  inquiry: Inquiry,
  region: Region,
  earlier: readonly Region[],
  chance: Chance,
): { finding: Finding; mask: Uint8Array } | undefined {
  const ownRows = outside(inquiry.rows, earlier);
  let whole = measure(study, region);
  // Among its own rows, or the pocket would merely be the overlap with an earlier finding.
  let inner = pocketOf(inquiry, region, ownRows, chance);
  // One that only beats the easy rows left over by the earlier ones does not stand on its own.
  const standsAlone = (part: Region): boolean =>
    objectiveOf(inquiry, inquiry.evidence.all).score(tallyIn(inquiry, inside(inquiry.rows, part))) >= leastOwnScore;
  const isBorrowed = excessIn(inquiry, inside(ownRows, region)) <= 0;
  if (!standsAlone(region) || !matters(study, inquiry, whole.contrast, whole.contrast.rest.value, isBorrowed ? 2 : 1)) {
    if (
      !inner ||
      !standsAlone(inner) ||
      inner.length > inquiry.limits.maxLength ||
      excessIn(inquiry, inside(ownRows, inner)) <= 0
    )
      return undefined;
    [whole, inner] = [measure(study, inner), undefined];
    if (!matters(study, inquiry, whole.contrast, whole.contrast.rest.value)) return undefined;
  }
  const { contrast, mask } = whole;
  const { value, divergence, t, interval, rest, defined } = contrast;
  if (value === null || divergence === null || t === null || interval === null || rest.value === null) return undefined;
  const pocket = inner && measure(study, inner, mask).contrast;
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
