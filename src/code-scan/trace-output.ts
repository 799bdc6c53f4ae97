import { namesIn } from './path-expression';
import type { PredictCall, PredictStep, Rows } from './predict-steps';

/** One form that the code gives to a call's result. */
export interface Output {
  /** A variable where one holds it, else an expression. */
  code: string;
  /** By a threshold, a change of scale or the like. */
  isChanged: boolean;
  /** It is no longer on the scale that the model was fitted to. */
  isUnscaled?: boolean;
  /** No later step changes what `code` gives. */
  isKept: boolean;
}

const predictionName = /pred|hat|label|class|forecast|fitted|estimat/i;

const boundBy = (step: PredictStep): string[] =>
  step.kind === 'bind' ? [step.name] : step.kind === 'split' ? step.parts.flat() : [];

/** Whether no step assigns, or fits, anything that the code names. */
export function isKeptThrough(code: string, steps: readonly PredictStep[]): boolean {
  const names = namesIn(code.replace(/"[^"]*"|'[^']*'|\.\w+|\w+=(?!=)/g, ' '));
  return !steps.flatMap(boundBy).some((name) => names.includes(name) || (name.includes('[') && code.includes(name)));
}

interface Forms {
  forms: Output[];
  areVariables: boolean;
  /** The one that the code scores against the truth. */
  scored?: Output;
  /** The values as the model gave them. */
  plain: Output;
}

export function formsOfOutput(call: PredictCall, later: readonly PredictStep[], truth: string | undefined): Forms {
  const truthName = truth && namesIn(truth).length === 1 ? truth : undefined;
  // What is computed with the truth is an error, not a prediction.
  const usesTruth = ({ code }: Rows): boolean =>
    truthName ? namesIn(code).includes(truthName) : truth !== undefined && code.includes(truth);
  const held = new Map<string, Output>();
  const variables: Output[] = [];
  let scored: Output | undefined;
  let isCurrent = true;
  const outputOf = (rows: Rows, code: string, rest: readonly PredictStep[]): Output | undefined => {
    const own = rows.carries.find((each) => (isCurrent && each.code === call.code) || held.has(each.code));
    if (!own || usesTruth(rows)) return undefined;
    const isChanged = own.isChanged || !!held.get(own.code)?.isChanged;
    const isUnscaled = own.isUnscaled ?? held.get(own.code)?.isUnscaled;
    return { code, isChanged, isUnscaled, isKept: held.get(code)?.isKept ?? isKeptThrough(code, rest) };
  };
  const written = call.within.flatMap((rows) => outputOf(rows, rows.code, later) ?? []).slice(-1);
  for (const [index, step] of later.entries()) {
    const rest = (): PredictStep[] => later.slice(index + 1);
    if (step.kind === 'pair' && !step.isFit && step.truth.code === truth) {
      const output = outputOf(step.rows, step.rows.code, rest());
      if (output && (output.isChanged || !scored?.isChanged)) scored = output;
    }
    const output = step.kind === 'bind' && step.value && outputOf(step.value, step.name, []);
    // A variable that is made anew from itself has moved on to its next form.
    if (output && held.has(output.code)) variables.splice(variables.indexOf(held.get(output.code) as Output), 1);
    for (const name of boundBy(step)) held.delete(name);
    if (output) {
      const variable = { ...output, isKept: isKeptThrough(output.code, rest()) };
      held.set(output.code, variable);
      variables.push(variable);
    }
    isCurrent &&= isKeptThrough(call.code, [step]);
  }
  const forms = variables.length > 0 ? variables : written;
  const bare = { code: call.code, isChanged: false, isKept: isKeptThrough(call.code, later) };
  const unchanged = forms.filter(({ isChanged }) => !isChanged);
  const plain = unchanged.find(({ isKept }) => isKept) ?? unchanged.at(0) ?? bare;
  return { forms, areVariables: forms === variables, scored, plain };
}

/** What the code takes as the predictions of a call. Several where it does not tell which belongs beside the truth. */
export function outputsOf(call: PredictCall, { forms, areVariables, scored, plain }: Forms): Output[] {
  if (scored) return [scored];
  const changed = forms.filter(({ isChanged }) => isChanged);
  if (changed.length === 0) return [plain];
  // Amounts may be changed to the scale of the truth or away from it.
  if (call.method === 'predict' && forms.length > 1) return forms;
  // An expected loss, or a flag of the unsure rows, is made from predictions too.
  const evident = changed.filter(({ code, isUnscaled }) => isUnscaled || (areVariables && predictionName.test(code)));
  return evident.length > 0 ? evident : [...changed, plain];
}
