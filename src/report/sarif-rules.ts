const accept = 'To accept it, dismiss it in the editor, or with blindspot dismiss.';

/** By id: the short description, the full one, and the help. Code scanning requires all three. */
const texts = {
  finding: [
    'The model does worse on a subgroup than on the other rows.',
    'On the rows that meet these conditions, the model is wrong more than chance explains, or gives no prediction, or has no truth to be judged by.',
    `Check the inputs and the training labels of these rows, then retrain. ${accept}`,
  ],
  regression: [
    'The model does worse than its baseline, or than it did in the reference rows.',
    'Overall or in a subgroup, the model does worse than the baseline, or than in the reference, by more than chance explains.',
    `Look at what changed on these rows, in the model or in its inputs. ${accept}`,
  ],
  group: [
    'The model does worse on a protected group.',
    'A group of a protected column is clearly worse off than the reference group, or than under the baseline.',
    `Improve the model on this group. ${accept}`,
  ],
  strength: [
    'The model does better on a subgroup.',
    'On the rows that meet these conditions, the model does better than on the others by more than chance explains.',
    'Nothing needs to be done. The audit was asked to look for strengths.',
  ],
  pin: [
    'A pinned subgroup is past its limit, or cannot be judged.',
    'A subgroup under "pins" in blindspot.json has a value past its limit, too few rows, or conditions that do not fit the file.',
    'Improve the model, or correct the pin in the editor or in blindspot.json.',
  ],
  unjudged: [
    'The gate could not judge the model.',
    'Too little was measured for a pass: rows lack predictions, the metric is undefined, or two files may be wrongly paired.',
    'The message names the cause. Correct the predictions file or its entry in blindspot.json.',
  ],
  error: [
    'A predictions file or its settings could not be used.',
    'The file is missing or cannot be read, or its entry in blindspot.json is wrong.',
    'Run blindspot check and read its standard error, which names the cause and the remedy.',
  ],
  rule: [
    'The model follows a rule that is unreal or incorrectly learned.',
    'The predictions follow this rule, but the true values do not bear it out, or the error on its rows is large.',
    'Check the training data of the rows that the rule covers.',
  ],
};

export type RuleId = keyof typeof texts;

export const sarifRules = Object.entries(texts).map(([id, [short, full, help]]) => ({
  id,
  shortDescription: { text: short },
  fullDescription: { text: full },
  help: { text: help },
}));
