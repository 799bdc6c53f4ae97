import { mean, range, sum } from 'd3-array';
import { matchRows } from '../src/engine/table/match-rows';
import { openWeaknesses } from '../src/project/weaknesses';
import { auditTable, studyTable } from '../test/support/audit-table';
import { expect, firstSeed } from './measure';
import { dependentCase, dependentKinds, inside, populationValue, protectedCase } from './quality/dependent-tables';
import { independentCase, soundCase, soundKinds } from './quality/metric-tables';

const tablesPerKind = Number(process.env.BENCH_TABLES ?? 120);
const seedsOf = (count, offset) => range(count).map((index) => firstSeed + offset + index);
const tell = (...words) => process.env.BENCH_VERBOSE && console.log('   ', ...words);

function alarmsOn(kind) {
  return seedsOf(tablesPerKind, 0).filter((seed) => {
    const { findings, roles } = auditTable(dependentCase(kind, seed), { top: 1 });
    if (findings.length > 0) tell(seed, JSON.stringify(roles.units), findings[0].sentence);
    return findings.length > 0;
  }).length;
}

/** Of all rows, of a group of whole units and of a part of each. */
function coverageOn(kind, truths) {
  const hits = seedsOf(2 * tablesPerKind, 10_000).map((seed) => {
    const { measure, dataset } = studyTable(dependentCase(kind, seed)).study;
    return [[], [dependentKinds[kind].between], [inside]].map((conditions) => {
      const [low, high] = measure.estimate(matchRows(dataset.table, conditions)).interval ?? [-Infinity, Infinity];
      return low <= truths[seed % truths.length] && truths[seed % truths.length] <= high;
    });
  });
  return range(3).map((place) => mean(hits, (own) => own[place]));
}

function foundOn(kind, cause) {
  const hits = seedsOf(tablesPerKind / 4, 20_000).map((seed) => {
    const table = dependentCase(kind, seed, cause);
    const { findings, roles } = auditTable(table, { top: 1 });
    const isFound =
      findings.length > 0 && matchRows(table, findings[0].conditions).jaccard(matchRows(table, [cause])) > 0.7;
    if (!isFound) tell(seed, cause.column, JSON.stringify(roles.units), findings[0]?.sentence);
    return isFound;
  });
  return [sum(hits), hits.length];
}

function benchProtected() {
  const failuresOn = (seed, cause) =>
    openWeaknesses(auditTable(protectedCase(seed, cause), { protected: ['ethnicity', 'sex'], top: 1 })).map(
      ({ failure }) => failure,
    );
  const seeds = seedsOf(2 * tablesPerKind, 50_000);
  const alarms = seeds.filter((seed) => {
    const [failure] = failuresOn(seed);
    if (failure) tell(seed, failure.message);
    return failure;
  }).length;
  const found = ['a', 'b'].map((group) =>
    sum(seedsOf(tablesPerKind / 4, 60_000), (seed) =>
      failuresOn(seed, { column: 'ethnicity', in: [group], size: 2 }).some(({ kind }) => kind === 'group'),
    ),
  );
  console.log(
    `  a repeating id, with ethnicity and sex protected: ${alarms} of ${seeds.length} fail the gate; ` +
      `the largest group is called worse where it is in ${found[0]} of ${tablesPerKind / 4}, the second in ${found[1]}`,
  );
  expect(alarms <= 0.05 * seeds.length, 'at most 5% false alarms');
}

export function benchDependent() {
  console.log('Tables whose rows belong together, audited with no options');
  const truths = range(3).map(populationValue);
  for (const [kind, { between }] of Object.entries(dependentKinds)) {
    if (!kind.includes(process.env.BENCH_KIND ?? '')) continue;
    const [alarms, coverage] = [alarmsOn(kind), coverageOn(kind, truths)];
    const found = [foundOn(kind, { ...between, size: 2 }), foundOn(kind, { ...inside, size: 0.8 })];
    console.log(
      `  ${kind}: ${alarms} of ${tablesPerKind} with a false alarm; intervals cover ${coverage.map((share) => share.toFixed(3)).join(', ')}; ` +
        `a cause between units is first in ${found[0].join(' of ')}, one inside them in ${found[1].join(' of ')}`,
    );
    expect(alarms <= 0.05 * tablesPerKind, 'at most 5% false alarms');
    expect(mean(coverage) >= 0.93, 'a coverage of 93%');
    expect(
      found.every(([hits, count]) => hits >= 0.9 * count),
      'first in 90%',
    );
  }
  if (!process.env.BENCH_KIND) benchProtected();
}

export function benchIndependent() {
  console.log('Independent rows with a repeating id, a day and a slight cause: audits that find it');
  const found = seedsOf(tablesPerKind, 30_000).map((seed) =>
    [{}, { unit: ['none'] }].map(
      (options) => auditTable(independentCase(seed), { ...options, top: 1 }).findings.length > 0,
    ),
  );
  const [unasked, plain] = range(2).map((side) => sum(found, (own) => own[side]));
  console.log(`  ${unasked} of ${found.length}, against ${plain} with --unit none`);
  expect(unasked >= 0.97 * plain, 'no loss of power');
}

export function benchMetrics() {
  console.log('Sound models with weights, with other metrics and in comparisons: audits that fail the gate');
  for (const kind of Object.keys(soundKinds)) {
    const { length } = seedsOf(tablesPerKind, 40_000).filter((seed) => {
      const { table, options } = soundCase(kind, seed);
      const alarm = auditTable(table, { ...options, top: 1 }).findings.find((finding) => finding.kind !== 'hard');
      if (alarm) tell(seed, alarm.sentence);
      return alarm;
    });
    console.log(`  ${kind}: ${length} of ${tablesPerKind}`);
    expect(length <= 0.05 * tablesPerKind, 'at most 5%');
  }
}
