import type { Spelled } from '../../model/message';
import { quoteAll } from '../lists';
import { counted, formatCount, formatRows, formatShare } from '../numbers';
import type { Doubt, Voice } from '../say';

/** What the engine has to say of an evaluation's scores, answers and models. */
export const logMessages = (spell: Voice) => ({
  whichScore: (): Doubt => ({ cause: 'The file holds several scores.', prompt: 'Which is to be audited?' }),
  whoseScore: (): Doubt => ({
    cause: `The file holds several models' scores; ${spell('baseline')} compares two.`,
    prompt: 'Which is to be audited?',
  }),
  scoreTaken: (score: string, option: Spelled) =>
    `"${score}" was taken as the score to audit; ${option} names another column.`,

  verdictsInOutputs: (column: string) =>
    `"${column}" holds each verdict inside its output, as an older promptfoo writes CSV. Audit its JSON instead: promptfoo eval -o results.json.`,

  nothingMatches: (answer: string, truth: string) =>
    `Hardly any "${answer}" equals its "${truth}", so exact match cannot judge them. Add a column of scores and name it with ${spell('outcome')}, or insist with ${spell('truth')} and ${spell('prediction')}.`,
  unanswered: (rows: number, column: string) => `"${column}" is empty in ${formatRows(rows)}, counted as wrong.`,
  unjudgedAnswers: (rows: number, truth: string) => `"${truth}" is empty in ${formatRows(rows)}, left unjudged.`,

  setsJudgedWhole: (option: Spelled) =>
    `A row is wrong unless its set of labels is the true one; ${option} audits one label.`,
  noSets: (column: string, option: Spelled) =>
    `"${column}" does not hold sets of labels, as the model's predictions do. Name another column with ${option}.`,

  rulesOfSets: (column: string): Doubt => ({
    cause: `"${column}" holds sets of labels, and rules are about one label at a time.`,
    prompt: 'Which label?',
  }),
  noRulesOfEvenAnswers: 'There are no rules, as the answers are all right or all wrong.',
  noRulesBeyondChance: (confidence: number, option: Spelled) =>
    `No rule with a confidence of ${formatShare(confidence, 3)} stands out from chance. A lower ${option} may give some, and an audit finds where answers are wrong more often.`,
  rulesOfLog: () =>
    `Rules are about predicted classes or amounts, or answers that have a truth, and none were found in this evaluation log. An audit finds where its scores are poor. If a column does hold predictions, name it with ${spell('prediction')}.`,

  whichModel: (column: string): Doubt => ({
    cause: `"${column}" names several models, which have the same cases; ${spell('baseline')} compares two.`,
    prompt: 'Which one is to be examined?',
  }),
  whichVariant: (column: string): Doubt => ({
    cause: `Each case was scored once for each "${column}".`,
    prompt: 'Which one is to be examined?',
  }),
  noSuchModel: (name: string): Doubt => ({ cause: `There is no model "${name}".`, prompt: 'Which one is meant?' }),
  noModels: (option: Spelled) =>
    `No column names models, and no columns are named after several. Leave out ${option}, or select rows with ${spell('where')}.`,
  baselineIsModel: (name: string, option: Spelled) =>
    `"${name}" cannot be its own baseline. Name another model with ${option}.`,
  noSharedCases: (model: string, baseline: string) =>
    `"${model}" and "${baseline}" have no case in common, so they cannot be paired. Give each case an id, or compare them as two sets of rows with ${spell('referenceWhere')}.`,
  modelTaken: (model: string, baseline: string) =>
    `"${model}" was taken as the new model and "${baseline}" as its baseline. ${spell('baseline')} changes that, and ${spell('model')} alone audits one.`,
  modelGuessed: (model: string, baseline: string) =>
    `Nothing says which model is newer, so "${model}" is compared with "${baseline}" by the order of their names. ${spell('baseline')} settles it, and ${spell('model')} alone audits one.`,
  whichBaseline: (): Doubt => ({
    cause: 'Nothing says which of the two models is newer, and a gate does not guess.',
    prompt: 'Which is the baseline?',
  }),
  otherModelRows: (names: string[], option: Spelled) =>
    `The file also holds the rows of ${quoteAll(names)}; ${option} compares case by case.`,
  casesPaired: (cases: number, key: string[]) => `${counted(cases, 'case')} paired by ${quoteAll(key)}.`,
  casesUnpaired: (cases: number, has: string, lacks: string) =>
    `${formatCount(cases)} of the cases of "${has}" ${cases === 1 ? 'has' : 'have'} no result from "${lacks}", and ${cases === 1 ? 'is' : 'are'} not compared.`,
  gateOmitted: (cases: number, of: number, option: Spelled) =>
    `The model has no row for ${formatCount(cases)} of the baseline's ${counted(of, 'case')}. Run it on those, or leave them out with ${option}.`,
  casesRepeated: (unused: number, baseline: string) =>
    `Some cases are repeated, and their rows are paired in turn${unused > 0 ? `, which leaves out ${formatRows(unused)} of "${baseline}"` : ''}.`,

  // Why a column is no feature.
  otherScore: 'another score of the same rows',
  ofScore: 'it restates a score',
  written: 'written by the model or its judge',
  otherAnswer: 'another form of the answer or of its truth',
  ofRun: "it tells how the model's run went",
  ofModel: 'it differs between the models',
  theModel: "the model's name",
  bookkeeping: "the evaluation tool's bookkeeping",
});
