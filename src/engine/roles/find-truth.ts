import { message, type Answer } from '../../model/message';
import { labelsOf } from '../table/labels';
import { byName } from '../table/order';
import { cellsOf, isProbability, levelCounts, sampleRows } from '../table/statistics';
import { takeColumn, type Column } from '../table/table';
import { fitOf, type Fit } from './agreement';
import { classColumnsOf } from './class-columns';
import { hasPlainName, hintsOf, isAbout, isNamedOutput } from './column-names';
import { actsAsInput } from './model-input';

interface TruthCandidate {
  readonly column: Column;
  /** How strongly its name, and the output's, say that it is the truth. From 2 on, the name leads. */
  readonly named: number;
  readonly fit?: Fit;
  readonly agreement: number;
}

export interface TruthSearch {
  /** Missing where there is none, or where there is doubt. */
  readonly truth?: Column;
  readonly isByValues?: boolean;
  /** Whether some column is likely enough that going on without a truth would be a guess. */
  readonly isInDoubt?: boolean;
  readonly candidates: Answer[];
}

/** Agreement that a model of any use reaches, and that which a column needs when only its values speak for it. */
const faint = 0.1;
const convincing = 0.35;
const sampleSize = 5000;

function nameStrength(column: Column, output: Column, all: readonly Column[], joined: readonly string[]): number {
  let strength: number = hintsOf(column).truth;
  if (isAbout(output, column)) strength = Math.max(strength, 0.5) + 2;
  if (joined.includes(column.name) && (joined.length === 1 || strength > 0)) strength += joined.length === 1 ? 2 : 1;
  const labels = isProbability(output) && column.kind === 'category' ? labelsOf(column) : undefined;
  if (labels && !labels.isYesNo && classColumnsOf(all, labels.keys).some((family) => family.isNamed)) strength += 2.5;
  return strength;
}

function measure(column: Column, output: Column, named: number): TruthCandidate {
  let fit = fitOf(column, output);
  // Many yes/no features follow a predicted amount, which does not make that amount their score.
  if (fit?.as === 'score' && named < 2 && !isProbability(output) && hintsOf(output).score === 0) fit = undefined;
  const agreement = fit?.agreement ?? 0;
  const isSuspect = named <= 2 && !hasPlainName(column) && agreement < faint;
  return { column, fit, agreement, named: isSuspect ? Math.min(named, 1) : named };
}

/** A sample is enough to rule out a column that only its values could speak for, unless a class is rare. */
function measurer(output: Column): (column: Column, named: number) => TruthCandidate {
  const rowCount = output.kind === 'text' ? 0 : cellsOf(output).length;
  if (rowCount <= 2 * sampleSize) return (column, named) => measure(column, output, named);
  const rows = sampleRows(rowCount, sampleSize);
  const sampledOutput = takeColumn(output, rows);
  return (column, named) => {
    const sampled = takeColumn(column, rows);
    const rough = measure(sampled, sampledOutput, named);
    const labels = labelsOf(sampled);
    const isLopsided = labels !== undefined && levelCounts(labels.column).some((count) => count > 0.95 * sampleSize);
    return named === 0 && !isLopsided && rough.agreement < faint / 2
      ? { ...rough, column }
      : measure(column, output, named);
  };
}

function pickByName(candidates: readonly TruthCandidate[]): TruthCandidate | 'doubt' | undefined {
  const named = candidates.filter((candidate) => candidate.named >= 2);
  const following = named.filter(({ agreement }) => agreement >= faint);
  const [best, next] = (following.length > 0 ? following : named).toSorted(
    (a, b) => b.named - a.named || +!a.fit - +!b.fit,
  );
  if (!best) return undefined;
  const isOutdone = (other: TruthCandidate): boolean =>
    other.agreement >= convincing &&
    !hintsOf(other.column).isDecoy &&
    best.agreement < (best.fit?.as === 'numbers' ? other.agreement / 2 : faint);
  if (best.named < 3 && candidates.some(isOutdone)) return 'doubt';
  if (named.some((other) => other.named > best.named && other.named >= 3 && other.fit)) return 'doubt';
  if (!next || next.named < best.named || !next.fit) return best;
  const isCopy = (fitOf(best.column, next.column)?.agreement ?? 0) > 1 - 1e-9;
  return isCopy || next.agreement < best.agreement / 2 ? best : 'doubt';
}

function pickByValues(
  candidates: readonly TruthCandidate[],
  isInput: (column: Column) => boolean,
): TruthCandidate | 'doubt' | undefined {
  const [best, ...rivals] = candidates.filter(({ column }) => !hintsOf(column).isDecoy);
  if (!best || best.agreement < faint) return undefined;
  // Words such as "setosa" do not turn up in two columns by accident, as 0 and 1 do.
  const isDistinctive = best.fit?.as === 'labels' && best.column.kind === 'category' && !labelsOf(best.column)?.isYesNo;
  if (best.agreement < convincing && best.named === 0 && !isDistinctive)
    return best.agreement < 2 * faint ? undefined : 'doubt';
  // It may as well be a copy of the prediction.
  if (best.named === 0 && !isDistinctive && best.agreement > 1 - 1e-9) return 'doubt';
  const lead = best.named > (rivals[0]?.named ?? 0) && best.fit?.as !== 'numbers' ? 0.9 : 0.5;
  const isRivalled = rivals.some(
    (other) => other.agreement > best.agreement * (other.named > best.named ? 0.25 : lead),
  );
  return isRivalled || (!isDistinctive && isInput(best.column)) ? 'doubt' : best;
}

/** Which of `pool` the model's `output` is about. `joined` names the columns that a second file brought. */
export function findTruth(output: Column, pool: readonly Column[], joined: readonly string[]): TruthSearch {
  const named = pool
    .filter((column) => column !== output && column.kind !== 'date' && !isNamedOutput(column))
    .map((column) => ({ column, strength: nameStrength(column, output, pool, joined) }));
  const [sure, ...alsoSure] = named.filter(({ strength }) => strength >= 2);
  if (sure && alsoSure.length === 0 && hintsOf(sure.column).truth === 3) return { truth: sure.column, candidates: [] };

  const measureColumn = measurer(output);
  const measured = named
    .filter(({ column, strength }) => column.kind !== 'text' || strength >= 2)
    .map(({ column, strength }) => measureColumn(column, strength))
    .sort((a, b) => b.agreement - a.agreement || byName(a.column, b.column));
  const promise = ({ named, agreement, column }: TruthCandidate): number =>
    Math.abs(agreement) + (agreement >= faint ? 0.3 : 0.05) * named - (hintsOf(column).isDecoy ? 0.5 : 0);
  const candidates = measured
    .toSorted((a, b) => promise(b) - promise(a))
    .map(({ column, agreement }) => ({
      value: column.name,
      detail: agreement >= faint ? message('followsOutput', [output.name, agreement]) : undefined,
    }));
  const fromName = pickByName(measured);
  const pick = fromName ?? pickByValues(measured, (column) => actsAsInput(column, output, pool));
  if (pick === 'doubt') return { isInDoubt: true, candidates };
  return { truth: pick?.column, isByValues: pick && !fromName, candidates };
}
