import type { PredictCall, PredictStep, Rows } from './predict-steps';
import type { BlockScan } from './scan-block';

/** What the code shows of the rows that one call predicts. Both are expressions. */
export interface Traced {
  /** The input before it was scaled or encoded. */
  features: string;
  /** Likely true values, the best first. None is sure, so the user chooses. */
  truths: string[];
}

/** A variable's content from one assignment to the next. */
interface Binding {
  name: string;
  value?: Rows;
  /** What `value.source` held at that time. */
  from?: Binding;
  /** The variables that a split gave the same rows. */
  part?: string[];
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

const lineageOf = (binding?: Binding): Binding[] => {
  const lineage: Binding[] = [];
  for (let each = binding; each; each = each.from) lineage.push(each);
  return lineage;
};

/** What the variables hold once some steps have run. */
class Bindings {
  private readonly byName = new Map<string, Binding>();

  constructor(steps: readonly PredictStep[]) {
    for (const step of steps) {
      if (step.kind === 'bind') this.byName.set(step.name, { ...step, from: this.get(step.value?.source) });
      if (step.kind === 'split')
        for (const part of step.parts) for (const name of part) this.byName.set(name, { name, part });
    }
  }

  get(name: string | undefined): Binding | undefined {
    return name === undefined ? undefined : this.byName.get(name);
  }

  partOf(name: string | undefined): string[] | undefined {
    return lineageOf(this.get(name)).at(-1)?.part;
  }

  /** The input, and then each earlier form of it that can still be named. */
  formsOf(input: Rows): Rows[] {
    const forms = [input];
    for (let rows = input; ; forms.push(rows)) {
      const { value, from } = this.get(rows.code) ?? {};
      const earlier = rows.plain ?? (from && from === this.get(from.name) ? value?.plain : undefined);
      if (!earlier) return forms;
      rows = earlier;
    }
  }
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
  const features = [...inputs, ...lineageOf(bindings.get(input.source)).map(({ name }) => name)];
  return guesses.filter(
    (code) => bindings.get(variableOf(code)) && bindings.partOf(variableOf(code)) === part && !features.includes(code),
  );
}

export function tracePrediction(call: PredictCall, scans: readonly BlockScan[]): Traced {
  const steps = scans.flatMap(({ predicting }) => predicting);
  const place = steps.indexOf(call);
  const [earlier, later] = [steps.slice(0, place), steps.slice(place + 1)];
  const [bindings, afterwards] = [earlier, later].map((some) => new Bindings(some));
  // The new cell may be run after all others, when such a variable holds other rows and the input does not.
  const isKept = (name: string | undefined): boolean => !afterwards.get(name) || !!afterwards.get(call.input.source);
  const forms = bindings.formsOf(call.input);
  const scored = truthScoredAgainst(
    call,
    forms.map(({ code }) => code),
    later,
  );
  const truths = new Set([...(scored ? [scored.code] : []), ...likelyTruths(call.input, earlier, bindings)]);
  return {
    features: (forms.findLast(({ source }) => isKept(source)) ?? call.input).code,
    truths: [...truths].filter((code) => isKept(variableOf(code))).slice(0, mostTruths),
  };
}

/** What the code goes on to score the call's result against, before that or the input is assigned anew. */
function truthScoredAgainst(
  call: PredictCall,
  inputs: readonly string[],
  later: readonly PredictStep[],
): Rows | undefined {
  const [results, assigned] = [new Set<string | undefined>(), new Set<string | undefined>()];
  const isResult = ({ code, source }: Rows): boolean => code.includes(call.code) || results.has(source);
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
