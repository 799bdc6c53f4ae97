import { labelCount, labelsOf } from '../table/labels';
import { byName } from '../table/order';
import { isProbability } from '../table/statistics';
import type { Column } from '../table/table';
import { fitOf, type Fit } from './agreement';
import { classColumnsOf } from './class-columns';
import { hasPlainName, hintsOf, isNamedOutput, modelTag, soundsLikeModelScore } from './column-names';

/** A column that may be a model's output. */
export interface Output {
  readonly column: Column;
  readonly isScore: boolean;
  /** Higher is likelier to be the one to audit. */
  readonly rank: number;
  /** Tells one model's columns from another's. */
  readonly tag: string;
  readonly fit?: Fit;
}

const agreementOf = ({ fit }: Pick<Output, 'fit'>): number => fit?.agreement ?? 0;

/** Predictions come before scores, and plain names before those that name a model. */
const ranks = {
  plain: 8,
  tagged: 7,
  unmatched: 6,
  vague: 5,
  plainScore: 4,
  taggedScore: 3,
  vagueScore: 2,
  unrelated: 1,
};

/** By name alone, the likeliest first. */
export function namedOutputs(pool: readonly Column[]): Column[] {
  const strength = (column: Column): number => {
    const hints = hintsOf(column);
    const plain = hasPlainName(column) ? 3 : 0;
    if (column.kind === 'date' || (column.kind === 'text' && !isNamedOutput(column))) return 0;
    if (hints.prediction === 2 && !(hints.score === 2 && isProbability(column)) && column.kind !== 'text')
      return 6 + plain + (isProbability(column) ? 0 : 0.5);
    if (isNamedOutput(column)) return column.kind === 'number' ? 4 + plain : 3;
    return hints.prediction === 1 ? 2 : hints.score;
  };
  const named = pool.filter((column) => strength(column) > 0);
  return named.sort((a, b) => strength(b) - strength(a) || byName(a, b));
}

function rankOf(column: Column, truth: Column, fit: Fit | undefined, isPlain: boolean): number {
  const hints = hintsOf(column);
  const follows = (least: number): boolean => agreementOf({ fit }) >= least;
  if (fit?.as === 'score') {
    if (isNamedOutput(column)) return isPlain ? ranks.plainScore : follows(0.1) ? ranks.taggedScore : ranks.unrelated;
    const isVague = soundsLikeModelScore(column, truth) || (hints.prediction === 1 && isProbability(column));
    return isVague && follows(0.1) ? ranks.vagueScore : 0;
  }
  if (hints.score === 2 && !(fit?.as === 'numbers' && hints.prediction === 2) && fit?.as !== 'labels') return 0;
  if (hints.prediction === 2) {
    if (fit) return isPlain ? ranks.plain : follows(0.05) ? ranks.tagged : ranks.unrelated;
    if (isProbability(column) || hints.words.includes('raw')) return 0;
    if (isPlain) return ranks.unmatched;
    return labelCount(column) === labelCount(truth) ? ranks.unrelated : 0;
  }
  const isVague =
    hints.prediction === 1 ||
    (fit?.as === 'numbers' && hintsOf(truth).truth >= 2 && soundsLikeModelScore(column, truth));
  return isVague && follows(fit?.as === 'numbers' ? 0.4 : 0.2) ? ranks.vague : 0;
}

function classScores(pool: readonly Column[], truth: Column): { outputs: Output[]; sources: Set<Column> } {
  const keys = labelsOf(truth)?.keys.toSorted() ?? [];
  const families = classColumnsOf(pool, keys);
  const outputs = families.map(({ sources, name }) => {
    const tag = modelTag({ name }, truth);
    const rank = tag === '' ? ranks.plainScore : ranks.taggedScore;
    return { column: sources[sources.length - 1], isScore: true, rank, tag };
  });
  return { outputs, sources: new Set(families.flatMap(({ sources }) => sources)) };
}

/** The columns that may be a model's output for this truth, the likeliest first. */
export function outputsFor(truth: Column, pool: readonly Column[]): Output[] {
  const others = pool.filter((column) => column !== truth);
  const { outputs, sources } = classScores(others, truth);
  for (const column of namedOutputs(others)) {
    if (sources.has(column)) continue;
    const hints = hintsOf(column);
    const tag = modelTag(column, truth);
    const fit = fitOf(truth, column);
    const isVector = !fit && hints.score === 2 && column.kind !== 'number';
    const rank = isVector ? ranks.vagueScore : rankOf(column, truth, fit, tag === '');
    const isScore = isVector || fit?.as === 'score';
    if (rank > 0) outputs.push({ column, isScore, rank: rank - (hints.isEarlier ? 0.5 : 0), tag, fit });
  }
  const isProper = ({ column, isScore }: Output): number => +(isScore && isProbability(column));
  return outputs.sort(
    (a, b) =>
      b.rank - a.rank || isProper(b) - isProper(a) || agreementOf(b) - agreementOf(a) || byName(a.column, b.column),
  );
}

/** Whether they are two models' outputs, and not one model's in two forms. */
export function areRivals(left: Output, right: Output): boolean {
  if (left.tag !== right.tag) return true;
  return (
    !left.isScore &&
    !right.isScore &&
    right.rank > ranks.unmatched &&
    Math.abs(agreementOf(left) - agreementOf(right)) > 0.005
  );
}

/** Whether its values, or a plain name, leave no doubt that it is no feature. */
export function isSurelyOutput({ rank }: Output): boolean {
  return rank > ranks.unrelated;
}
