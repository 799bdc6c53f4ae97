import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Condition } from '../src/model/condition';
import { Draws } from './draws';
import { sampleNotebook } from './sample-notebook';

export const sampleFolder = join(import.meta.dirname, '../media/sample');

const loanCount = 8000;
const statesOfRegion = {
  West: { CA: 5, WA: 2, AZ: 2, CO: 2, OR: 1 },
  South: { TX: 5, FL: 4, GA: 2, NC: 2 },
  Midwest: { IL: 3, OH: 3, MI: 2, MN: 1 },
  East: { NY: 4, PA: 3, NJ: 2, MA: 2 },
};
const purposes = {
  'debt/cards': 22,
  'debt/loans': 16,
  'home/repair': 12,
  'home/move': 5,
  'auto/new': 9,
  'auto/used': 13,
  medical: 9,
  travel: 7,
  'business/start': 2,
  'business/stock': 2,
  'business/tools': 1.5,
  'business/rent': 1.5,
};
const largeAmount = 15_000;
const lastCalmDay = Date.UTC(2024, 7, 31);

/** Where the sample's model is made to fail. */
export const weakSpots: Condition[][] = [
  // It rejects these out of hand, which the older model did not.
  [
    { column: 'employment', in: ['freelance'] },
    { column: 'amount', gt: largeAmount },
  ],
  // An inner level of a hierarchy: each kind of business loan is too rare to stand out.
  [{ column: 'purpose', in: Object.keys(purposes).filter((purpose) => purpose.startsWith('business/')) }],
  // A downturn that it was not trained on.
  [
    { column: 'region', in: ['West'] },
    { column: 'applied', gt: lastCalmDay },
  ],
];

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
const roundTo = (value: number, step: number) => Math.round(value / step) * step;

function drawLoan(draws: Draws, index: number) {
  const age = Math.round(clamp(16 + Math.exp(draws.normal(3.15, 0.48)), 19, 79));
  const employment =
    age > 64 && draws.chance(0.8)
      ? 'retired'
      : draws.weighted({ salaried: 56, hourly: 25, freelance: 17, retired: age > 54 ? 8 : 0 });
  const income = roundTo(Math.exp(draws.normal(10.95, 0.42)) * Math.min(1, 0.45 + age / 70), 100);
  const amount = clamp(roundTo(Math.sqrt(income / 60_000) * Math.exp(draws.normal(9.3, 0.6)), 500), 1000, 50_000);
  const region = draws.weighted({ West: 25, South: 33, Midwest: 21, East: 21 });
  return {
    applied: Date.UTC(2023, 6, 1 + Math.floor((550 * index) / loanCount)),
    age,
    sex: draws.weighted({ F: 48, M: 52 }),
    income: draws.chance(0.04) ? undefined : income,
    credit_score: Math.round(clamp(draws.normal(655 + age, 58), 450, 850)),
    employment,
    amount,
    term: Number(draws.weighted({ 24: 2, 36: 5, 48: 1.5, 60: amount > 12_000 ? 4 : 1 })),
    purpose: draws.weighted(purposes),
    region,
    state: draws.weighted(statesOfRegion[region]),
  };
}

const chanceOf = (logit: number) => 1 / (1 + Math.exp(-logit));

/** The truth is drawn from the true risk, which the model knows but for its faults. Middling risks are hard for any model. */
function drawResult(draws: Draws, loan: ReturnType<typeof drawLoan>) {
  const burden = loan.amount / (loan.income ?? 45_000);
  const risk = (620 - loan.credit_score) / 24 + 4 * (burden - 0.25) + (loan.term === 60 ? 0.5 : 0);
  const isRejected = loan.employment === 'freelance' && loan.amount > largeAmount;
  const isMisjudged = loan.purpose.startsWith('business/') || (loan.region === 'West' && loan.applied > lastCalmDay);
  const probability = chanceOf(isRejected ? 2 + 0.15 * risk : risk);
  return {
    actual: Number(draws.chance(chanceOf(isRejected ? risk - 2 : isMisjudged ? risk + 2.6 : risk))),
    predicted: Number(probability > 0.5),
    probability: probability.toFixed(3),
    predicted_v1: Number((isRejected ? risk - 2 : risk) + draws.normal(0, 0.6) > 0),
  };
}

function sampleTable(): string {
  const draws = new Draws(2024);
  const rows = Array.from({ length: loanCount }, (_, index) => {
    const loan = drawLoan(draws, index);
    const applied = new Date(loan.applied).toISOString().slice(0, 10);
    return { loan_id: `L${1001 + index}`, ...loan, applied, ...drawResult(draws, loan) };
  });
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');
}

export function sampleFiles(): Record<string, string> {
  return { 'loans.csv': sampleTable(), 'loans.ipynb': sampleNotebook() };
}

if (process.argv[1] === import.meta.filename) {
  mkdirSync(sampleFolder, { recursive: true });
  for (const [name, text] of Object.entries(sampleFiles())) writeFileSync(join(sampleFolder, name), text);
}
