import { Bindings, lineageOf, type Binding } from './bindings';
import type { PredictCall, PredictStep, Rows } from './predict-steps';
import type { BlockScan } from './scan-block';
import { traceFeatures, type Transformed } from './trace-features';
import { formsOfOutput, isKeptThrough, outputsOf } from './trace-output';

/** What the code shows of the rows that one call predicts. Both are expressions. */
export interface Traced {
  /** The input before it was scaled or encoded. None where later code gives it other rows. */
  features?: string;
  transformed?: Transformed;
  /** Likely true values, the best first. None is sure, so the user chooses. */
  truths: string[];
}

const mostTruths = 2;
const variableOf = (code: string): string | undefined => /^\p{ID_Continue}+/u.exec(code)?.[0];
const tokensOf = (code: string): string[] => code.split(/([\p{L}\p{N}]+)/u);

/** What is to `input` as `truth` is to `rows`: `test["y"]` for `test[columns]`, given `train["y"]` for `train[columns]`. */
function byAnalogy(rows: string, truth: string, input: string): string | undefined {
  const [known, wanted] = [rows, input].map(tokensOf);
  if (rows === input) return truth;
  if (known.length !== wanted.length) return undefined;
  const swaps = new Map(known.flatMap((token, index) => (token === wanted[index] ? [] : [[token, wanted[index]]])));
  const swapped = tokensOf(truth).map((token) => swaps.get(token) ?? token);
  return swaps.size === 1 && swapped.join('') !== truth ? swapped.join('') : undefined;
}

/** `y_test` for `X_test`, `test_labels` for `test_features`. */
const namedLike = (input: string): string[] =>
  ['y', 'Y', 'labels', 'target'].map((word) => input.replace(/(?<![a-z])(x|features|data)(?![a-z])/i, word));

/** Two variables get the same rows from the same subscript, but not from two calls of `sample`. */
const subscriptOf = (code: string): string | undefined =>
  /^\p{ID_Continue}+(?:\.i?loc)?\[([^\],]*)/u.exec(code)?.[1].trim();

const lastMoveIn = (lineage: readonly Binding[]): Binding | undefined =>
  lineage.find(({ value }) => value?.order === 'moved');

/** Whether the input may have got other rows, or another order, than the expression `code` has of the variable `truth`. */
function hasDrifted(input: Rows, code: string, truth: Binding, bindings: Bindings): boolean {
  const [own, theirs] = [bindings.get(input.source), truth].map(lineageOf);
  const [ownMove, theirMove] = [own, theirs]
    .map(lastMoveIn)
    .map((move) => subscriptOf(move?.value?.code ?? '') ?? move);
  if (ownMove !== theirMove) return true;
  if (input.order === 'moved' && (subscriptOf(input.code) ?? input) !== subscriptOf(code)) return true;
  return own.some(({ at, value, from, replaces }) => {
    if (!replaces || at <= truth.at) return false;
    const isRecoded = value?.order === 'kept' && (own.includes(replaces) || bindings.partOf(input.source));
    const isRenewedTogether = from && from === truth.from && replaces.at < truth.at;
    return !isRecoded && !isRenewedTogether;
  });
}

/** From the split that made the input, from how the model was fitted, and from names; but none that a split gave other rows. */
function likelyTruths(input: Rows, earlier: readonly PredictStep[], bindings: Bindings): string[] {
  const inputs = bindings.formsOf(input).map(({ code }) => code);
  const part = bindings.partOf(input.source);
  const guesses = [
    ...(part?.length === 2 ? [part[1]] : []),
    ...earlier
      .flatMap((step) => (step.kind === 'pair' && step.isFit ? step : []))
      .flatMap(({ rows, truth }) =>
        bindings.formsOf(rows).flatMap(({ code }) => inputs.flatMap((own) => byAnalogy(code, truth.code, own) ?? [])),
      ),
    ...inputs.flatMap(namedLike).filter((name) => bindings.get(name)),
  ];
  return guesses.filter((code) => {
    const truth = bindings.get(variableOf(code));
    return truth && bindings.partOf(truth.name) === part && !hasDrifted(input, code, truth, bindings);
  });
}

/** Whether the input was sorted or sampled after the variable got its values. */
function isLeftBehind(truth: Binding | undefined, input: Rows, bindings: Bindings): boolean {
  return (
    !!truth && (lastMoveIn(lineageOf(bindings.get(input.source)))?.at ?? -1) > truth.at && !lastMoveIn(lineageOf(truth))
  );
}

/** Whether the variable comes straight from a split, as did what the model was last fitted to. */
function isOnFittedScale(code: string, earlier: readonly PredictStep[], bindings: Bindings): boolean {
  const fit = earlier.filter((step) => step.kind === 'pair').findLast(({ isFit }) => isFit);
  return !!fit && (fit.truth.code === code || [code, fit.truth.code].every((name) => bindings.get(name)?.part));
}

/** The steps before a call, and those after it. */
export function stepsAround(call: PredictCall, scans: readonly BlockScan[]): PredictStep[][] {
  const steps = scans.flatMap(({ predicting }) => predicting);
  const place = steps.indexOf(call);
  return [steps.slice(0, place), steps.slice(place + 1)];
}

export function tracePrediction(call: PredictCall, scans: readonly BlockScan[]): Traced {
  const [earlier, later] = stepsAround(call, scans);
  const bindings = new Bindings(earlier);
  // The new cell may be run after all others.
  const isKept = (code: string): boolean => isKeptThrough(code, later);
  const forms = bindings.formsOf(call.input);
  const inputs = forms.map(({ code }) => code);
  const features = [...inputs, ...lineageOf(bindings.get(call.input.source)).map(({ name }) => name)];
  const scored = truthScoredAgainst(call, inputs, later);
  const isOnOtherScale = (code: string): boolean =>
    isOnFittedScale(code, earlier, bindings) &&
    outputsOf(call, formsOfOutput(call, later, code)).every(({ isUnscaled }) => isUnscaled);
  const guesses = [
    ...(scored && !bindings.isPredicted(scored) && !isLeftBehind(bindings.get(scored.code), call.input, bindings)
      ? [scored.code]
      : []),
    ...likelyTruths(call.input, earlier, bindings).filter(
      (code) => !bindings.get(code)?.isPredicted && !isOnOtherScale(code),
    ),
  ];
  const earliest = forms.findLast(({ code }) => isKept(code));
  return {
    features: earliest?.code,
    transformed: earliest && traceFeatures(earliest, earlier, later),
    truths: [...new Set(guesses)].filter((code) => isKept(code) && !features.includes(code)).slice(0, mostTruths),
  };
}

/** What the code goes on to score the call's result against, before that or the input is assigned anew. */
function truthScoredAgainst(
  call: PredictCall,
  inputs: readonly string[],
  later: readonly PredictStep[],
): Rows | undefined {
  const [results, assigned] = [new Set<string | undefined>(), new Set<string | undefined>()];
  const isResult = ({ code, source, carries }: Rows): boolean =>
    code.includes(call.code) || results.has(source) || carries.some((each) => results.has(each.code));
  for (const step of later) {
    if (step.kind === 'split' || (step.kind === 'bind' && step.name === call.input.source)) return undefined;
    if (step.kind === 'pair' && (step.isFit ? inputs.includes(step.rows.code) : isResult(step.rows)))
      return assigned.has(step.truth.source) || isResult(step.truth) ? undefined : step.truth;
    if (step.kind !== 'bind') continue;
    assigned.add(step.name);
    if (step.value && isResult(step.value)) results.add(step.name);
    else results.delete(step.name);
  }
  return undefined;
}
