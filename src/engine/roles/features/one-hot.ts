import { difference, sort } from 'd3-array';
import type { Condition } from '../../../model/condition';
import { labelsIn } from '../../table/labels';
import { byName } from '../../table/order';
import { RowSet } from '../../table/row-set';
import { spellingsOf } from '../../table/statistics';
import { allocateCodes } from '../../table/table';
import type { CategoryFeature, Feature } from '../dataset';

interface Flag {
  readonly name: string;
  readonly feature: Feature;
  readonly rows: RowSet;
  readonly conditions: { readonly on: Condition; readonly off: Condition };
}

interface Regrouped {
  readonly feature: CategoryFeature;
  readonly sources: readonly Feature[];
}

/** Rows that independent flags would have shared, from which sharing none is no accident. */
const evidenceWithPrefix = 4;
const evidenceWithout = 8;
/** Keeps the search linear where thousands of flags have nothing to do with each other. */
const mostFailedSeeds = 50;
const mostNested = 3;
const genericPrefix = /^(is|has|flag|had|was|can|x|f|v|col|feature|feat|var)[^a-z]*$/i;

/** Over the first `rowCount` rows. */
function flagOf(feature: Feature, rowCount: number): Flag | undefined {
  const column = feature.name;
  let cells: ArrayLike<number>;
  let [yes, no] = [1, 0];
  let [on, off]: Condition[] = [
    { column, gt: 0 },
    { column, le: 0 },
  ];
  if (feature.kind === 'category') {
    if (feature.levels.length !== 3 || !feature.levels.some((level) => /^(true|1)$/i.test(level))) return undefined;
    const { isYesNo, keys, used } = labelsIn(feature);
    if (!isYesNo || keys.length < 2) return undefined;
    [yes, no] = ['1', '0'].map((key) => used[keys.indexOf(key)].code);
    [on, off] = [yes, no].map((code) => ({ column, in: spellingsOf(feature, [code]) }));
    cells = feature.codes;
  } else cells = feature.values;
  for (let row = 0; row < rowCount; row++) if (cells[row] !== yes && cells[row] !== no) return undefined;
  const rows = RowSet.where(rowCount, (row) => cells[row] === yes);
  return { name: column, feature, rows, conditions: { on, off } };
}

/** Commonest first. A flag that meets every other in the first rows is not read further. */
function likelyFlags(features: readonly Feature[], rowCount: number): Flag[] {
  const starts = features.flatMap((feature) => flagOf(feature, Math.min(rowCount, 512)) ?? []);
  return starts
    .filter((start) => starts.some((other) => other !== start && start.rows.isDisjointFrom(other.rows)))
    .flatMap(({ feature }) => flagOf(feature, rowCount) ?? [])
    .sort((a, b) => b.rows.size - a.rows.size || byName(a, b));
}

/** Each flag joins the first if it shares no row with the members so far, yet would share `least` by chance. */
function exclusive(
  [first, ...others]: readonly Flag[],
  least = 0,
): { members: Flag[]; isWhole: boolean; evidence: number } {
  const members = [first];
  let [rows, evidence] = [first.rows, 0];
  for (const flag of others) {
    const expected = (rows.size * flag.rows.size) / rows.rowCount;
    if (expected < least || !rows.isDisjointFrom(flag.rows)) continue;
    members.push(flag);
    [rows, evidence] = [rows.or(flag.rows), evidence + expected];
  }
  return { members, isWhole: rows.size === rows.rowCount, evidence };
}

/** With those of the `others` that help to cover every row, if they do. */
function completed(members: Flag[], others: Iterable<Flag>): Flag[] {
  const group = exclusive([...members, ...[...others].filter((flag) => flag.rows.size > 0)]);
  return group.isWhole ? group.members : members;
}

function groupsByPrefix(flags: readonly Flag[]): { prefix: string; members: Flag[] }[] {
  const byPrefix = new Map<string, Flag[]>();
  for (const flag of flags)
    for (const { index, 0: separator } of flag.name.matchAll(/(?<=.)[_.=:\s-]+(?=.)|(?<=[a-z])(?=[A-Z\d])/g)) {
      const prefix = flag.name.slice(0, index + separator.length);
      if (byPrefix.get(prefix)?.push(flag) === undefined) byPrefix.set(prefix, [flag]);
    }
  const shortestFirst = [...byPrefix].sort(([left], [right]) => byName({ name: left }, { name: right }));
  const taken = new Set<Flag>();
  return shortestFirst.flatMap(([prefix, sharing]) => {
    const open = sharing.filter((flag) => !taken.has(flag));
    if (open.length < 2) return [];
    // `plan_` also starts the flags of another column, `plan_type_`.
    const nested = shortestFirst.filter(([longer, all]) => all.length < sharing.length && longer.startsWith(prefix));
    const others = sort(nested, ([, all]) => -all.length)
      .slice(0, mostNested)
      .map(([, all]) => all);
    const members = [[], ...others]
      .map((all: Flag[]) => open.filter((flag) => !all.includes(flag)))
      .find((some) => some.length > 1 && exclusive(some).members.length === some.length);
    if (!members) return [];
    const { isWhole, evidence } = exclusive(members);
    // Statements such as `is_month_start` and `is_month_end` rule each other out, and are no levels.
    const areStatements = members.length === 2 && /^(is|has)(?![a-z])/i.test(prefix);
    if (!isWhole && (areStatements || evidence < (genericPrefix.test(prefix) ? evidenceWithout : evidenceWithPrefix)))
      return [];
    for (const flag of members) taken.add(flag);
    // The longest prefix that they all have is the column's name: `marital_status_`, not `marital_`.
    const longest = shortestFirst.findLast(
      ([longer, all]) => longer.startsWith(prefix) && members.every((flag) => all.includes(flag)),
    );
    return [{ prefix: longest?.[0] ?? prefix, members }];
  });
}

/** `flags` come commonest first. A rare level joins only where it helps to cover every row. */
function groupsByValues(flags: readonly Flag[]): Flag[][] {
  const needed = evidenceWithout + 2 * Math.log(flags.length);
  const left = new Set(flags);
  const groups: Flag[][] = [];
  let failures = 0;
  for (const seed of left) {
    left.delete(seed);
    const members = completed(exclusive([seed, ...left], needed).members, left);
    // One flag often rules out another, as `inactive_youth` does `active`.
    const isGroup = members.length > 2 || (members.length === 2 && exclusive(members).isWhole);
    if (isGroup) groups.push(members);
    else if (++failures === mostFailedSeeds) break;
    for (const flag of isGroup ? members : []) left.delete(flag);
  }
  return groups;
}

function regroup(name: string, prefix: string, flags: readonly Flag[], rowCount: number): Regrouped {
  const members = flags.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const levels = ['', ...members.map((flag) => flag.name.slice(prefix.length).trim())];
  const codes = allocateCodes(rowCount, levels.length + 1).fill(levels.length);
  members.forEach(({ rows }, at) => rows.indices().forEach((row) => (codes[row] = at + 1)));
  if (codes.includes(levels.length))
    levels.push(levels.some((level) => /^other$/i.test(level)) ? '(none of these)' : 'other');
  const oneHot = levels.map((_, code) => members[code - 1]?.conditions);
  return {
    feature: { kind: 'category', name, codes, levels, stored: 'text', oneHot },
    sources: members.map(({ feature }) => feature),
  };
}

/** Finds the flags that one column was spread over. `usedNames` are those that a new feature cannot have. */
export function regroupOneHot(
  features: readonly Feature[],
  rowCount: number,
  usedNames: readonly string[],
): Regrouped[] {
  const flags = likelyFlags(features, rowCount);
  const prefixed = groupsByPrefix(flags);
  const taken = new Set(prefixed.flatMap(({ members }) => members));
  // `dark_blue` and `dark_green` may be two levels beside `red`, and not all levels of `dark`.
  const named = prefixed.map(({ prefix, members }) => {
    const whole = completed(members, difference(flags, taken));
    if (whole.length < members.length + 2) return { prefix, members };
    for (const flag of whole) taken.add(flag);
    return { prefix: '', members: whole };
  });
  const unnamed = groupsByValues([...difference(flags, taken)]).map((members) => ({ prefix: '', members }));
  const used = new Set(usedNames);
  return [...named, ...unnamed].map(({ prefix, members }) => {
    const names = members.map((flag) => flag.name).sort();
    const isTelling = prefix !== '' && !/^(is|has)[^a-z]*$/i.test(prefix);
    let name = isTelling
      ? prefix.replace(/[_.=:\s-]+$/, '')
      : names.slice(0, 3).join('/') + (names.length > 3 ? '/…' : '');
    while (used.has(name)) name += ' (one-hot)';
    used.add(name);
    return regroup(name, prefix, members, rowCount);
  });
}
