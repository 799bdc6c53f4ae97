import type { Message, Spelled } from '../../model/message';
import { settingsFileName } from '../../model/project';
import { quoteAll } from '../lists';
import { formatCount, formatRows } from '../numbers';
import type { Voice } from '../say';

/** What the front ends have to say of settings, the gate, reports and their own use. */
export const projectMessages = (spell: Voice, say: (inner: Message) => string) => ({
  cancelled: 'Cancelled.',
  fault: (cause: string) => `Internal error: ${cause}`,
  fewAddresses:
    'The limit on virtual memory (ulimit -v) leaves no room for the search. Lift it, or start the program with NODE_OPTIONS=--disable-wasm-trap-handler, on Node 20.15 or later.',
  outOfMemory: 'This needs more memory than there is. Audit a random sample of the rows, or fewer columns.',

  inSettings: (path: string, line: number, cause: Message) => `${path}, line ${line}: ${say(cause)}`,
  badSyntax: (code: string) => `${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()}. Correct the JSON there.`,
  settingsNoObject: 'it must hold an object, such as { "version": 1, "files": {} }.',
  newerVersion: (version: number) =>
    `version ${version} comes from a newer Blindspot. Update Blindspot to use this file.`,
  otherVersion: (version: number) => `it must say "version": ${version}.`,
  filesNoObject: '"files" must be an object with a key for each predictions file.',
  keyTwice: (key: string) => `"${key}" appears twice, so one would be ignored. Merge the two.`,
  fileTwice: (key: string, other: string) => `"${key}" is also listed as "${other}". Merge the two.`,
  misplacedKey: (key: string) => `"${key}" has no effect here. Move it under a file's entry in "files".`,
  misspeltKey: (key: string, intended: string) => `"${key}" is not a setting. Did you mean "${intended}"?`,
  unknownKey: (key: string) =>
    `"${key}" is not a setting and has no effect. Correct it, or call it "_${key}" to keep it as a note.`,
  badCondition:
    'a condition has "column" and then "gt" or "le" (numbers), "in" (a list of strings) or "missing": true.',
  badSetting: (key: string | null, cause: string | null) =>
    `"${key ?? 'this entry'}" is wrong (${cause ?? 'not a value that it takes'}). Correct it there.`,
  settingsUnreadable: (path: string, code: string) =>
    `Cannot read ${path} (${code}). Check that it is a file that you may read.`,
  settingsNotUtf8: (path: string) => `${path} is not UTF-8 text. Save it again as UTF-8.`,
  settingsUnsaved: (path: string) => `${path} has edits that could not be saved. Save or revert it, and choose again.`,
  cannotWrite: (path: string, code: string) =>
    code === 'ENOENT' || code === 'ENOTDIR'
      ? `Cannot write ${path}: its folder does not exist. Create it, or choose another place.`
      : `Cannot write ${path} (${code}). Check that you may write there and that the disk has room.`,

  limitNoShare: (limit: number) => `Its limit of ${limit} is not a share. Write ${limit / 100} for ${limit}%.`,
  rowsUnchecked: (unchecked: number, rows: number, option: Spelled) =>
    `${formatCount(unchecked)} of ${formatRows(rows)} are not checked, for a missing prediction or score. Fill in the gaps, or leave those rows out with ${option}.`,
  gateFewReference: (rows: number, least: number) =>
    `The two sets of rows cannot be compared: the metric is defined on ${formatRows(rows)} of the reference, and each set needs ${least}, from more than one unit.`,
  gateWild: (wild: number, rows: number) =>
    `On ${formatCount(wild)} of ${formatRows(rows)} the prediction lies far beyond every true value. Check for a placeholder such as -9999, or a wrong unit.`,
  gateHidden: (rows: number, option: Spelled) =>
    `On ${formatRows(rows)} with no truth, the model differs from its baseline more than on the others, so the comparison flatters one of them. Restore their truth, or leave them out with ${option}.`,
  gateUnpaired: (option: Spelled) =>
    `The two files were paired by the order of their rows, and look unrelated in that order. Save both with an id column, and name it with ${option} if it is not found.`,
  gateUndefined: (title: string) => `${title} is undefined on every row. Choose another metric.`,
  gateFewDefined: (metric: string, rows: number, least: number) =>
    `Nothing is checked: ${metric} is defined on ${formatRows(rows)}, and it needs ${least}.`,
  gateOneUnit: 'The two models cannot be compared: all that counts is one row, or the rows of one unit.',
  gateFull: (dismissed: number) =>
    `${dismissed} dismissed findings fill the search, and the model's errors have changed since, so a new weakness could lie behind them. Mend some, or accept them anew with blindspot dismiss --all.`,
  gateNoFindings: 'Nothing is checked: findings are turned off and no pin has a limit.',
  gateNoFeatures: 'Nothing is checked: the file has no features and no pin has a limit.',
  gateFewRows: (rows: number) => `Nothing is checked: ${formatRows(rows)} are too few to hold a subgroup.`,
  inverted: 'The model does clearly worse than guessing. Check for swapped labels or a changed sign.',
  gateOfOtherSearch:
    '--fail-on-findings looks for findings where the model does worse. Leave out --no-findings and --direction better.',
  noFolder: (path: string) => `${path} is not a folder. Give the folder that holds ${settingsFileName}.`,
  noSettings: (folder: string) =>
    `There is no ${settingsFileName} in ${folder} or above it. Create one such as { "version": 1, "files": { "predictions.csv": {} } }.`,
  listedNearer: (path: string) => `It is also listed in ${path}, which the editor uses. Keep one of the two entries.`,
  nothingToCheck: (path: string) =>
    `${path} lists no file to check. Add one under "files", such as "predictions.csv": {}.`,

  dismissStrengths:
    'This file is set to "direction": "better", so its audit lists strengths, which need no dismissal. Remove that key, or give --all.',
  dismissWhat: 'Give either the numbers of the findings to dismiss, or --all.',
  noSuchFinding: (given: string, count: number) =>
    `There is no finding "${given}". The audit of this file has ${count}, numbered from 1.`,
  badFlag: (flag: string, text: string, expected: string) => `${flag} cannot be "${text}". Give ${expected}.`,
  flagTwice: (flag: string) => `${flag} is given more than once. Give it one value.`,
  rowsNeedHtml: '--with-rows is for HTML. Add --format html.',
  pageTooLarge: 'There are too many subgroups or rules for one page. List fewer, or use CSV or JSON.',
  overwritesInput: (path: string) => `A report at ${path} would overwrite an input. Choose another name for it.`,
  notOurReport: (path: string) =>
    `${path} exists and is not a Blindspot report. Choose another name, or delete it first.`,
  withheld: 'The details quote the file, and are left out of reports. The command prints them on standard error.',
  withheldValues: (columns: string[]) =>
    `Values of ${quoteAll(columns, 6)} are withheld, as they may identify people; --with-values shows them.`,
  reportIsFolder: (path: string) => `${path} is a folder. Give the report a file name.`,
  reportElsewhere: 'A report is saved on the machine that holds the predictions. Choose a folder there.',
  nothingToExport: 'The audit was cancelled. Run it, then export.',
  notOnDisk: (file: string) => `Blindspot reads files from disk. Save ${file} to a folder and audit it there.`,
  notebookLocked: 'The notebook cannot be edited. Is it read-only?',
  noReadingCode: (file: string) =>
    `There is no code that reads ${file} in this language. Save it as one CSV file or as Parquet, or copy the filter from the panel.`,
  noJoiningCode: (file: string) =>
    `There is no code that pairs the rows of ${file} as the audit did. Save both files with an id column that is written alike, or copy the filter from the panel.`,
  noBaselineCode:
    "No cell selects just the rows that were counted, since the baseline's file lacks some predictions. Copy the filter from the panel: it says what else to leave out.",
  predictionsReplaced:
    'Later code replaces these predictions or their rows, so a new cell could save others. Give them variables of their own, and choose the fix again.',
  fixOutdated: 'The audit or the code has changed since this fix was offered. Choose it again.',
  resultGone: 'That result is no longer there. Run the audit again.',

  badToolInput: (issues: string[][]) =>
    `The input does not fit the tool's schema. ${issues.map((issue) => issue.filter(Boolean).join(': ')).join('; ')}.`,
  outsideWorkspace: (path: string) =>
    `${path} lies outside the workspace, or links to a file that does. This tool reads only the workspace's files.`,
  inSeveralFolders: (given: string, paths: string[]) =>
    `Several workspace folders hold ${given}. Give one of ${paths.join(', ')}.`,
  tooFewToShare: (least: number) =>
    `The metric rests on fewer than ${least} rows, and a figure on so few is withheld. Audit more rows.`,
  withheldFromAgent: (columns: string[]) =>
    `Values of ${quoteAll(columns, 6)} are withheld, as they may identify people. A subgroup that needs them has no filter; the user sees it in the panel.`,
});
