import { createHash } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Condition } from '../src/model/condition';
import { Draws } from './draws';

export const syntheticDefaults = {
  rows: 100_000,
  /** Columns `num0`, `num1`, …: in turn small whole numbers, skewed amounts with cents, and four-decimal readings. */
  numeric: 10,
  /** Columns `cat0`, `cat1`, … with 3 to 40 values of falling frequency. */
  categorical: 10,
  task: 'classification' as 'classification' | 'regression',
  /** Outside the planted subgroups. Rare errors are a small value here. */
  errorRate: 0.1,
  /** Subgroups of one to three conditions and 2% to 10% of the rows, each on columns of its own where there are enough. */
  planted: 2,
  /** Inside them the error rate, or the residuals' spread, is this many times as high. */
  lift: 3.5,
  /** Between any two numeric columns, before they are shaped. */
  correlation: 0,
  /** Where given, `cat0` has this many values. */
  distinct: 0,
  /** The share of feature cells that are empty. */
  missing: 0,
  seed: 1,
};

type Spec = typeof syntheticDefaults;
export type SyntheticSpec = Partial<Spec>;
type Cell = number | string;

interface SyntheticColumn {
  name: string;
  draw: (draws: Draws, common: number) => Cell;
}

const words = 'amber birch cedar delta ember fjord grove heath iris juniper kelp larch maple nettle olive pine'.split(
  ' ',
);
const levelCounts = [5, 3, 12, 8, 4, 40, 6, 20];
const shapes = [
  (score: number) => Math.max(18, Math.round(44 + 13 * score)),
  (score: number) => Math.round(100 * Math.exp(6 + score)) / 100,
  (score: number) => Math.round(10_000 * score) / 10_000,
];
const plantedShare = 0.05;

function columnsOf({ numeric, categorical, correlation, distinct }: Spec): SyntheticColumn[] {
  const [shared, own] = [Math.sqrt(correlation), Math.sqrt(1 - correlation)];
  const numbers = Array.from({ length: numeric }, (_, index): SyntheticColumn => {
    const shape = shapes[index % shapes.length];
    return { name: `num${index}`, draw: (draws, common) => shape(shared * common + own * draws.normal()) };
  });
  const categories = Array.from({ length: categorical }, (_, index): SyntheticColumn => {
    const length = (index === 0 && distinct) || levelCounts[index % levelCounts.length];
    const levels = Array.from({ length }, (_, level) => words[(level + index) % words.length] + (level >> 4 || ''));
    return { name: `cat${index}`, draw: (draws) => levels[Math.floor(length * draws.uniform() ** 2)] };
  });
  return [...numbers, ...categories];
}

function drawFeatures(columns: readonly SyntheticColumn[], draws: Draws, missing: number): Cell[] {
  const common = draws.normal();
  return columns.map((column) => (missing > 0 && draws.chance(missing) ? '' : column.draw(draws, common)));
}

function holds(condition: Condition, cell: Cell): boolean {
  return 'in' in condition ? cell === condition.in[0] : 'gt' in condition && cell !== '' && Number(cell) > condition.gt;
}

/** The condition on one column that keeps about `share` of these cells. */
function conditionFor(column: string, cells: Cell[], share: number): Condition {
  if (typeof cells[0] === 'number')
    return { column, gt: Float64Array.from(cells).sort()[Math.floor(cells.length * (1 - share))] };
  const counts = new Map<Cell, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const distance = ([, count]: [Cell, number]) => Math.abs(Math.log(count / cells.length / share));
  return { column, in: [String([...counts].sort((left, right) => distance(left) - distance(right))[0][0])] };
}

/** Each condition is fitted to trial rows that meet the earlier ones, so the sizes hold under correlation too. */
export function plantedSubgroups(given: SyntheticSpec = {}): Condition[][] {
  const spec = { ...syntheticDefaults, ...given };
  const all = columnsOf(spec);
  const [numbers, categories] = [all.slice(0, spec.numeric), all.slice(spec.numeric + Number(spec.distinct > 0))];
  const draws = new Draws(spec.seed + 1_000_000);
  return Array.from({ length: spec.planted }, (_, index) => {
    const wanted = [categories.shift(), numbers.shift(), index % 3 === 1 ? numbers.shift() : undefined];
    const found = wanted.filter((column) => column !== undefined).slice(index % 3 === 2 ? -1 : 0);
    const columns = found.length > 0 ? found : [all[index % all.length]];
    const trial = Array.from({ length: 5000 }, () => drawFeatures(columns, draws, 0));
    let kept = trial;
    return columns.map(({ name }, place) => {
      const share = Math.min(0.9, (plantedShare * trial.length) / kept.length) ** (1 / (columns.length - place));
      const cells = kept.map((row) => row[place]);
      const condition = conditionFor(name, cells, share);
      kept = kept.filter((row) => holds(condition, row[place]));
      return condition;
    });
  });
}

function drawTarget({ task, errorRate }: Spec, draws: Draws, signal: number, lift: number): Cell[] {
  if (task === 'regression') {
    const prediction = 200 + 40 * signal + draws.normal(0, 15);
    return [(prediction + draws.normal(0, 10 * lift)).toFixed(2), prediction.toFixed(3)];
  }
  const score = Math.round(10_000 / (1 + Math.exp(-2 * signal - draws.normal()))) / 10_000;
  const prediction = Number(score >= 0.5);
  return [draws.chance(errorRate * lift) ? 1 - prediction : prediction, prediction, score];
}

/** The CSV's text, in pieces. The target columns are `y_true`, `y_pred` and, for classes, `y_score`. */
export function* syntheticText(given: SyntheticSpec = {}): Generator<string> {
  const spec = { ...syntheticDefaults, ...given };
  const columns = columnsOf(spec);
  const names = columns.map(({ name }) => name);
  const planted = plantedSubgroups(spec).map((conditions) =>
    conditions.map((condition) => ({ condition, place: names.indexOf(condition.column) })),
  );
  const draws = new Draws(spec.seed);
  let text = `${[...names, 'y_true', 'y_pred', ...(spec.task === 'regression' ? [] : ['y_score'])]}\n`;
  for (let row = 0; row < spec.rows; row++) {
    const cells = drawFeatures(columns, draws, spec.missing);
    const isPlanted = planted.some((tests) => tests.every(({ condition, place }) => holds(condition, cells[place])));
    // The prediction follows the first numeric column, so that there are rules to mine.
    const signal = typeof cells[0] === 'number' ? (cells[0] - 44) / 13 : 0;
    text += `${cells.join(',')},${drawTarget(spec, draws, signal, isPlanted ? spec.lift : 1).join(',')}\n`;
    if (text.length < 2 ** 16) continue;
    yield text;
    text = '';
  }
  yield text;
}

/** The path of a predictions file. It is written once for each spec, and again when this generator changes. */
export async function syntheticFile(given: SyntheticSpec = {}): Promise<string> {
  const spec = { ...syntheticDefaults, ...given };
  const hash = createHash('sha256').update(JSON.stringify(spec));
  for (const source of ['synthetic.ts', 'draws.ts']) hash.update(readFileSync(join(import.meta.dirname, source)));
  const folder = join(tmpdir(), `blindspot-bench-${userInfo().uid}`);
  const file = join(folder, `${spec.rows}x${spec.numeric + spec.categorical}-${hash.digest('hex').slice(0, 10)}.csv`);
  if (existsSync(file)) return file;
  mkdirSync(folder, { recursive: true });
  const partial = `${file}.${process.pid}`;
  await pipeline(syntheticText(spec), createWriteStream(partial));
  renameSync(partial, file);
  return file;
}
