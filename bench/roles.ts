import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { resolveDataset } from '../src/engine/roles/resolve';

import { readInput } from '../src/io/read-input';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { expect } from './measure';

const truths = ['y_true', 'actual', 'target', 'outcome', 'arvo'];
const outputs = [
  { y_pred: 'prediction', y_score: 'probability' },
  { y_pred: 'prediction' },
  { y_pred: 'xgb' },
  { y_pred: 'rf' },
  { y_pred: 'orion' },
  { y_score: 'probability' },
  { y_score: 'score' },
];

/** The table with its model's columns under other names. One that is given none is left out. */
function renamed({ rowCount, columns }, names) {
  const kept = columns.filter(({ name }) => !name.startsWith('y_') || names[name]);
  return { rowCount, columns: kept.map((column) => ({ ...column, name: names[column.name] ?? column.name })) };
}

function verdictOn(table, truth, output, features) {
  try {
    const { roles } = resolveDataset({ table, files: [], notices: [] }, {}, 'audit');
    if (roles.truth !== truth || (roles.prediction ?? roles.score) !== output) return 'wrong';
    return roles.features.length === features ? 'right' : 'wrong';
  } catch (error) {
    if (!error.failure) throw error;
    const { message, answers = [] } = error.failure;
    const wanted = { truth, prediction: output }[message.option];
    if (!truth || !output) return message.option === (output ? 'truth' : 'prediction') ? 'right' : 'asked';
    return !wanted || answers[0]?.value === wanted ? 'asked, likeliest first' : 'asked';
  }
}

/** Real tables under names that say less and less, and without their truth or their model. */
export async function benchRoles() {
  const files = hasReferenceData
    ? readdirSync(referencePath('predictions')).map((name) => referencePath(`predictions/${name}`))
    : [];
  const tallies = {};
  for (const file of files) {
    const { table } = await readInput(file, {}, () => {});
    const has = (wanted) => table.columns.some(({ name }) => name === wanted);
    const features = table.columns.filter(({ name }) => !/^(y_|split$)/.test(name)).length;
    for (const truth of [...truths, undefined])
      for (const names of [...outputs.filter((own) => Object.keys(own).every(has)), {}]) {
        const output = names.y_pred ?? names.y_score;
        if (!truth && output !== 'prediction') continue;
        const verdict = verdictOn(renamed(table, { ...names, y_true: truth }), truth, output, features);
        const kind = !truth
          ? 'no truth'
          : !output
            ? 'no model'
            : /orion|rf|score/.test(output)
              ? 'a vague output'
              : 'a named output';
        const tally = (tallies[kind] ??= {});
        tally[verdict] = (tally[verdict] ?? 0) + 1;
        if (process.env.BENCH_VERBOSE && verdict !== 'right')
          console.log(`    ${basename(file)} ${truth} ${Object.values(names)}: ${verdict}`);
      }
  }
  console.log(
    files.length > 0 ? 'Roles in real tables under other names' : 'Roles: skipped, for lack of reference data',
  );
  for (const [kind, tally] of Object.entries(tallies)) {
    console.log(
      `  ${kind}: ${Object.entries(tally)
        .map((entry) => entry.toReversed().join(' '))
        .join('; ')}`,
    );
    expect(!tally.wrong, 'no wrong reading');
  }
}
