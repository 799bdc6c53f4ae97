import { difference, disjoint, sort } from 'd3-array';
import type { Condition } from '../../../model/condition';
import { leastUnits } from '../../../model/limits';
import { message, UserError, type Message } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import { matchRows } from '../../table/match-rows';
import { RowSet } from '../../table/row-set';
import { sampleRows, spellingsOf, usedCodes } from '../../table/statistics';
import { cellText, namesOf, take, type CategoryColumn, type Column, type Table } from '../../table/table';
import { amended, because, reasonsOf, withNotices, type Assignment } from '../assignment';
import { hintsOf, isNamedOutput, phraseOf } from '../columns/column-names';
import type { Target } from '../dataset';
import { takeArrays } from '../narrow';
import { rowsWithValues } from '../rows/select-rows';
import { unitOfColumns } from '../units/keys';
import { findCases, namesCase, type Cases } from './cases';
import { soundsLikeModel } from './model-families';
import { inOrder, recency } from './model-order';
import { isFromTool, namesPrompt, toolSays } from './names';

/** A table with a row for each case and model. Without `cases`, the models had different ones. */
export interface ModelRows {
  readonly column: Column;
  readonly models: CategoryColumn;
  readonly cases?: Cases;
}

const modelName =
  /^((metadata|meta|config|run|eval) )?((model|llm|system|solver|agent|provider|engine|checkpoint|variant|method|algorithm|classifier|estimator|experiment)( (name|id|label|version|type))?|prompt (label|version|variant))$/;
const mostModels = 50;
/** A fact of a case may have been corrected between two runs on so many of them. */
const correctedShare = 0.02;

export const namesIn = ({ models }: ModelRows): string[] => usedCodes(models).map((code) => models.levels[code]);

/** A `method` may be a way to pay, a `variant` A or B a web page, and a `model` a car. */
export function plainlyNamesModels({ columns }: Table, rows: ModelRows): boolean {
  const [title, names] = [phraseOf(rows.column), namesIn(rows)];
  return (
    /\b(llm|classifier|estimator|checkpoint|solver|algorithm|prompt)\b/.test(title) ||
    names.some((name) => hintsOf({ name }).has('llm', 'modelName') || /^(baseline|model)(\b|_)/i.test(name)) ||
    (/\bmodel\b/.test(title) && (names.every(soundsLikeModel) || columns.some(isNamedOutput)))
  );
}

/** The column that holds a `wanted` name, or else one whose models have the same cases. */
export function findModelRows(table: Table, facts: readonly Column[], wanted?: string): ModelRows | undefined {
  const named = table.columns.filter(
    (column) => column.kind !== 'text' && (modelName.test(phraseOf(column)) || toolSays(table, 'variants', column)),
  );
  // Two settings of one model may share an id, but not a label. Prompts are the models only where no others are.
  const has = (word: string) => (column: Column) => +hintsOf(column).words.includes(word);
  const all = sort(named, has('prompt'), (column) => -has('label')(column))
    .map((column): ModelRows => ({ column, models: asCategory(column) }))
    .filter((rows) => namesIn(rows).length <= mostModels);
  const holder = all.find((rows) => wanted !== undefined && namesIn(rows).includes(wanted));
  for (const rows of holder ? [holder] : all) {
    const others = facts.filter((column) => column !== rows.column);
    const cases = namesIn(rows).length > 1 && findCases(rows.models, others);
    if (cases) return { ...rows, cases };
    if (holder && namesIn(rows).length > 1) return { ...rows, cases: findCases(rows.models, others, 0.01) };
  }
  return holder ?? (wanted === undefined ? undefined : all.at(0));
}

/** Unasked, the later of two models is compared with the earlier. */
function chooseModels(table: Table, rows: ModelRows, { model, baseline }: RoleOptions): [string, string?] {
  const names = inOrder(table, rows.models, namesIn(rows));
  for (const option of ['model', 'baseline'] as const) {
    const name = { model, baseline }[option];
    if (name !== undefined && !names.includes(name)) throw new UserError('noSuchModel', [name], option).offering(names);
  }
  if (model !== undefined && model === baseline) throw new UserError('baselineIsModel', [model], 'baseline');
  if (model !== undefined) return [model, baseline];
  if (toolSays(table, 'variants', rows.column) && baseline === undefined)
    throw new UserError('whichVariant', [rows.column.name], 'model').offering(names);
  const others = names.filter((name) => name !== baseline).reverse();
  if (names.length > 2) throw new UserError('whichModel', [rows.column.name], 'model').offering(others);
  if (others.length === 0) throw new UserError('baselineIsModel', [names[0]], 'baseline');
  return [others[0], baseline ?? others[1]];
}

/** For each of the `own` rows, one of the `others` with its case: the first for the first, and so on in turn. Else itself. */
function partnersOf({ cells, count }: Cases, own: RowSet, others: RowSet): Uint32Array {
  const byCase = new Array<number[] | undefined>(count);
  for (const row of others.indices()) (byCase[cells[row]] ??= []).push(row);
  const turns = new Uint32Array(count);
  return new Uint32Array(own.rowCount).map((_, row) => {
    const same = own.has(row) ? byCase[cells[row]] : undefined;
    return same ? same[turns[cells[row]]++ % same.length] : row;
  });
}

const rowsOfCode = ({ codes }: CategoryColumn, code: number): RowSet =>
  RowSet.where(codes.length, (row) => codes[row] === code);

/** The columns in which two models' rows of one case differ. */
export function differingColumns({ columns, rowCount }: Table, { models, cases }: ModelRows): Column[] {
  if (!cases) return [];
  const first = rowsOfCode(models, usedCodes(models)[0]);
  const partners = partnersOf(cases, RowSet.all(rowCount).without(first), first);
  const paired = RowSet.where(rowCount, (row) => partners[row] !== row).indices();
  const rows = take(paired, sampleRows(paired.length, 1000));
  const differs = (column: Column): boolean =>
    rows.filter((row) => cellText(column, row) !== cellText(column, partners[row])).length >
    correctedShare * rows.length;
  return columns.filter(differs);
}

/**
 * Whether the rows of a case were given different things, and so are different cases. Besides the prompts, any of the
 * `unexplained` columns may be an input, unless it only describes the model.
 */
export function differInInput(table: Table, rows: ModelRows, unexplained: readonly Column[]): boolean {
  // Here the prompts may be what is compared.
  if (isFromTool(table) || hintsOf(rows.column).has('prompt')) return false;
  const prompts = table.columns.filter(namesPrompt);
  const differing = (columns: readonly Column[]): Column[] => differingColumns({ ...table, columns }, rows);
  if (prompts.length > 0 && differing(prompts).length === prompts.length) return true;
  return differing(unexplained).some((column) => unitOfColumns([rows.models, column]).cellCount > namesIn(rows).length);
}

function withBaseline(target: Target, partners: Uint32Array): Target {
  const paired = Uint8Array.from(partners, (partner, row) => +(partner !== row));
  const theirs = <Part>(part: Part): Part => takeArrays(part, partners);
  if (target.kind === 'outcome') return { ...target, paired, baseline: theirs(target.values) };
  if (target.kind === 'classes') return { ...target, paired, baseline: theirs(target.model) };
  return { ...target, paired, baseline: theirs(target.model), baselineRange: theirs(target.range) };
}

const casesIn = ({ cells }: Cases, rows: RowSet): Set<number> =>
  new Set(Array.from(rows.indices(), (row) => cells[row]));

/** `sides` are the rows on which each has a result. */
function pairingNotices(
  cases: Cases,
  partners: Uint32Array,
  sides: RowSet[],
  inCohort: RowSet,
  names: string[],
): Message[] {
  const [all, wanted] = [sides, sides.map((rows) => rows.and(inCohort))].map((both) =>
    both.map((rows) => casesIn(cases, rows)),
  );
  if (disjoint(all[0], all[1])) throw new UserError('noSharedCases', [names[0], names[1]]);
  const alone = wanted.map((own, side) => difference(own, all[1 - side]).size);
  const used = RowSet.of(partners.length, take(partners, sides[0].indices()));
  const spare = sides[1].without(used).indices();
  const unused = spare.filter((row) => wanted[0].has(cases.cells[row])).length;
  return [
    message('casesPaired', [wanted[0].size - alone[0], namesOf(cases.key)]),
    ...alone.flatMap((count, side) =>
      count > 0 ? message('casesUnpaired', [count, names[side], names[1 - side]]) : [],
    ),
    ...(cases.hasRepeats ? [message('casesRepeated', [unused, names[1]])] : []),
  ];
}

/** Keeps one model's rows. A baseline's rows only lend their results, so that a filter still selects what is counted. */
export function withModelRows(
  table: Table,
  whole: Assignment,
  rows: ModelRows,
  options: RoleOptions,
  cohort: readonly Condition[],
): Assignment {
  const { column, models, cases } = rows;
  const [model, baseline] = chooseModels(table, rows, options);
  const codeOf = (name: string): number => models.levels.indexOf(name, 1);
  const otherModels = inOrder(table, rows.models, namesIn(rows)).filter((name) => name !== model && name !== baseline);
  // Two models may count the tokens of one prompt differently.
  const differing = differingColumns(table, rows).filter((other) => !hintsOf(other).has('prompt'));
  const id = cases?.key.at(0);
  const own = rowsOfCode(models, codeOf(model));
  const ids = id && new Set(take(asCategory(id).codes, own.indices())).size;
  // Rows may be paired by their truth, but those that share one are no repeats of a case.
  const isRepeated = cases?.hasRepeats && cases.key.length === 1 && id?.name !== whole.roles.truth;
  const alone: Assignment = {
    ...whole,
    roles: { ...whole.roles, model, models: namesIn(rows), ...(otherModels.length > 0 && { otherModels }) },
    reasons: reasonsOf([
      ...because('ofModel', differing),
      [id && namesCase(id) ? id : undefined, 'id'],
      ...whole.reasons,
      [column, 'theModel'],
    ]),
    scope: [{ column: column.name, in: spellingsOf(models, [codeOf(model)]) }, ...(whole.scope ?? [])],
    ...(isRepeated && ids && ids >= leastUnits && ids < own.size && { unit: [id.name] }),
  };
  if (baseline === undefined) {
    const isOffered = cases && otherModels.length > 0 && whole.roles.baseline === undefined;
    return withNotices(alone, isOffered && message('otherModelRows', [otherModels], 'baseline'));
  }
  if (!cases) throw new UserError('noSharedCases', [model, baseline]);
  const [theirs, inCohort] = [rowsOfCode(models, codeOf(baseline)), matchRows(table, cohort)];
  const due = casesIn(cases, theirs.and(inCohort));
  const omitted = difference(due, casesIn(cases, own)).size;
  const sides = [own, theirs].map((all) => rowsWithValues(all, ...whole.required));
  const partners = partnersOf(cases, sides[0], sides[1]);
  const isGuessed = options.model === undefined && options.baseline === undefined;
  const compared = amended(alone, { baseline, ...(omitted > 0 && { omittedCases: { count: omitted, of: due.size } }) });
  return withNotices(
    { ...compared, target: withBaseline(whole.target, partners) },
    isGuessed && message(recency(table, models, model, baseline) ? 'modelTaken' : 'modelGuessed', [model, baseline]),
    ...pairingNotices(cases, partners, sides, inCohort, [model, baseline]),
  );
}
