import type { FindingsSummary } from '../../model/audit';
import { auditDefaults } from '../../model/defaults';
import type { ReportProgress } from '../../model/progress';
import type { Finding } from '../../model/subgroup';
import { aimsOf } from '../audit/aims';
import type { Study } from '../audit/study';
import { seededRandom } from '../table/random';
import { tallyOf } from '../table/tally';
import { Chance } from './chance';
import { detectableEffects } from './detectable';
import { discover } from './discover';
import { evidenceOf, type Aim } from './evidence';
import { inquiryOf, minDefinedOf } from './inquiry';
import { judge, lossShareOf } from './judge';
import { coverageSentence, nothingFoundSentence, obstacleSentence, repeatsSentence } from './sentences';

export interface Findings {
  readonly findings: Finding[];
  /** In a comparison, what lies in the other direction. */
  readonly improvements: Finding[];
  readonly summary: FindingsSummary;
}

interface Side extends Pick<FindingsSummary, 'shuffles' | 'exactUpTo' | 'detectable'> {
  readonly found: { finding: Finding; mask: Uint8Array }[];
  readonly isCutShort: boolean;
  readonly inflation: number;
}

function lookOnSide(study: Study, aim: Aim, tests: number, report: ReportProgress): Side {
  const { seed = auditDefaults.seed, effectFloor = auditDefaults.effectFloor } = study.options;
  const inquiry = inquiryOf(study, evidenceOf(study, aim), () => report({ stage: 'Testing against chance' }));
  const chance = new Chance(inquiry, tests, seededRandom(seed));
  const { regions, exactUpTo, isCutShort } = discover(inquiry, chance);
  const found = regions.flatMap(
    (region, index) => judge(study, inquiry, region, regions.slice(0, index), chance) ?? [],
  );
  return {
    found,
    exactUpTo,
    isCutShort,
    inflation: inquiry.evidence.likelihood.inflation,
    shuffles: chance.shuffles,
    detectable: detectableEffects(study, inquiry, chance.level, effectFloor),
  };
}

const byImpact = (sides: readonly Side[]): Finding[] =>
  sides.flatMap((side) => side.found.map(({ finding }) => finding)).sort((left, right) => right.excess - left.excess);

export function findFindings(study: Study, report: ReportProgress): Findings {
  const obstacle = obstacleSentence(study, minDefinedOf(study));
  if (obstacle !== undefined) {
    return {
      findings: [],
      improvements: [],
      summary: { sentence: obstacle, rowShare: 0, lossShare: null, shuffles: 0, exactUpTo: 0, detectable: [] },
    };
  }
  // A comparison always looks both ways, and its findings are the regressions.
  const isComparison = study.outcome.kind === 'paired';
  const aims = isComparison ? aimsOf(study, 'worse') : aimsOf(study);
  const otherAims = isComparison ? aimsOf(study, 'better') : [];
  const look = (aim: Aim): Side => lookOnSide(study, aim, aims.length + otherAims.length, report);
  const [sides, otherSides] = [aims.map(look), otherAims.map(look)];

  const findings = byImpact(sides);
  const covered = new Uint8Array(study.all.rows);
  for (const { mask } of sides.flatMap((side) => side.found))
    for (let row = 0; row < mask.length; row++) covered[row] |= mask[row];
  const shares = {
    rowShare: tallyOf(study.outcome.values, covered).rows / study.all.rows,
    lossShare: lossShareOf(study, covered),
  };
  const [{ detectable, inflation }] = sides;
  const verdict =
    findings.length === 0
      ? nothingFoundSentence(study, detectable)
      : coverageSentence(
          study,
          findings.length,
          shares,
          sides.some((side) => side.isCutShort),
        );
  const sentence = verdict + repeatsSentence(inflation);
  const shuffles = [...sides, ...otherSides].reduce((total, side) => total + side.shuffles, 0);
  const exactUpTo = Math.min(...sides.map((side) => side.exactUpTo));
  return {
    findings,
    improvements: byImpact(otherSides),
    summary: { sentence, ...shares, shuffles, exactUpTo, detectable },
  };
}
