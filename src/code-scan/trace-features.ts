import { Bindings, lineageOf, type Binding } from './bindings';
import type { PredictStep, Rows } from './predict-steps';
import { isKeptThrough } from './trace-output';

/** The two arguments of a split, and the part of the second whose index tells which rows were predicted. */
export interface Lookup {
  frame: string;
  truths: string;
  part: string;
  /** What had transformed the frame already. */
  transformers: string[];
}

/** What stands between some features and their raw values, and the ways back. */
export interface Transformed {
  /** The last first. */
  transformers: string[];
  /** The last of them, where it can be undone exactly. */
  scaler?: string;
  lookup?: Lookup;
}

/** One expression that the rows went through, and the place of its step. */
interface Stage {
  rows: Rows;
  at: number;
}

/** Not one that clips, or that is set up for sparse input. */
const exactScaler = /^(\w+\.)*(Standard|MinMax|MaxAbs|Robust)Scaler\((?![^]*(clip|with_mean))/;

function stagesBefore(start: Binding | undefined): Stage[] {
  const stages: Stage[] = [];
  for (let each = start; each; each = each.from ?? each.splitFrom?.from) {
    const rows = each.value ?? each.splitFrom?.rows;
    if (rows) stages.push({ rows, at: each.at });
  }
  return stages;
}

const transformersOf = (rows: Rows, bindings: Bindings): string[] =>
  [{ rows }, ...stagesBefore(bindings.get(rows.source))].flatMap((stage) => stage.rows.transformers ?? []);

function scalerOf(stages: readonly Stage[], bindings: Bindings, steps: readonly PredictStep[]): string | undefined {
  const last = stages.find(({ rows }) => rows.transformers?.length || !rows.isIntact);
  const name = last?.rows.isIntact ? last.rows.transformers?.[0] : undefined;
  let made = bindings.get(name);
  while (made?.isFit) made = made.replaces;
  const isExact = exactScaler.test(made?.value?.code ?? '');
  return last && name && isExact && isKeptThrough(name, steps.slice(last.at)) ? name : undefined;
}

function lookupOf(features: Rows, bindings: Bindings, steps: readonly PredictStep[]): Lookup | undefined {
  const lineage = lineageOf(bindings.get(features.source));
  const { at = 0, name, part } = lineage.at(-1) ?? {};
  const split = steps[at];
  if (split?.kind !== 'split' || part?.length !== 2 || part[0] !== name || split.sources.length !== 2) return undefined;
  const keepsRows = [features, ...lineage.slice(0, -1).map(({ value }) => value)].every(
    (rows) => rows?.order === 'kept',
  );
  const isAsSplit = ({ code, order }: Rows): boolean => order !== 'moved' && isKeptThrough(code, steps.slice(at));
  const [whole, truths] = split.sources;
  const frame = bindings.formsOf(whole).findLast(isAsSplit);
  if (!keepsRows || !frame || !split.sources.every(isAsSplit) || !isKeptThrough(part[1], steps.slice(at + 1)))
    return undefined;
  return { frame: frame.code, truths: truths.code, part: part[1], transformers: transformersOf(frame, bindings) };
}

/** For the earliest form of a call's input that can still be named. */
export function traceFeatures(
  features: Rows,
  earlier: readonly PredictStep[],
  later: readonly PredictStep[],
): Transformed {
  const [bindings, steps] = [new Bindings(earlier), [...earlier, ...later]];
  const transformers = transformersOf(features, bindings);
  const stages = [{ rows: features, at: earlier.length }, ...stagesBefore(bindings.get(features.source))];
  const [scaler, lookup] = [scalerOf(stages, bindings, steps), lookupOf(features, bindings, steps)];
  const undoesMore = lookup && lookup.transformers.length < transformers.length - (scaler ? 1 : 0);
  return { transformers, scaler, lookup: undoesMore ? lookup : undefined };
}
