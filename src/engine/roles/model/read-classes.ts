import { message, UserError, type Message } from '../../../model/message';
import { defaultThreshold, type RoleOptions } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import { allocateCodes, type Codes, type Column, type Table } from '../../table/table';
import { because, reasonsOf, type Assignment } from '../assignment';
import { matchLabels, type ClassLabels } from './class-labels';
import { tools } from '../columns/conventions';
import type { ClassModel } from '../dataset';
import { findScores, type ModelSource, type Scores } from './find-scores';
import { isDenied } from '../columns/given';
import type { ModelColumns } from './model-columns';
import { scaleOf, thresholdDoubt } from './score-scale';

interface ScoredModel {
  readonly side: ModelSource;
  readonly labelled?: Codes;
  readonly scores?: Scores;
}

const cutAt = (values: Float64Array, threshold: number, above: number): Codes =>
  new Uint8Array(values.length).map((_, row) =>
    values[row] >= threshold ? above : values[row] < threshold ? 1 - above : 2,
  );

function likeliestClass(probabilities: readonly Float64Array[]): Codes {
  const best = new Float64Array(probabilities[0].length).fill(-Infinity);
  const predicted = allocateCodes(best.length, probabilities.length + 1).fill(probabilities.length);
  probabilities.forEach((values, code) => {
    for (let row = 0; row < best.length; row++)
      if (values[row] > best[row]) {
        best[row] = values[row];
        predicted[row] = code;
      }
  });
  return predicted;
}

/** Where the scores say how likely this class is. */
function scoreOf(wanted: number, { scores, labelled }: ScoredModel, classCount: number): Float64Array | undefined {
  if (!scores) return undefined;
  if (scores.form === 'classes') return scores.probabilities[wanted];
  const { values, isProbability } = scaleOf(scores.column);
  if (scores.form === 'single' && (scores.ofClass ?? wanted) === wanted) return values;
  if (classCount > 2) return undefined;
  if (scores.form === 'single') return values.map((score) => +isProbability - score);
  return isProbability ? values.map((share, row) => (labelled?.[row] === wanted ? share : 1 - share)) : undefined;
}

function confidenceOf({ scores }: ScoredModel, predicted: Codes): Float64Array | undefined {
  if (scores?.form === 'classes')
    return scores.probabilities[0].map((_, row) => scores.probabilities[predicted[row]]?.[row] ?? NaN);
  const scale = scores?.form === 'confidence' ? scaleOf(scores.column) : undefined;
  return scale?.isProbability ? scale.values : undefined;
}

/** Its labels, unless a threshold is `given` or it has none; `threshold` is the one that its score was then cut at. */
function modelOf(
  found: ScoredModel,
  { length: count }: readonly string[],
  positive: number | undefined,
  actual: Codes | undefined,
  given?: number,
): { model: ClassModel; threshold?: number } {
  const { side, labelled, scores } = found;
  const score = positive === undefined ? undefined : scoreOf(positive, found, count);
  const probabilities = scores?.form === 'classes' ? scores.probabilities : undefined;
  const predicting = (predicted: Codes, threshold?: number): ReturnType<typeof modelOf> => ({
    model: { predicted, score, probabilities, confidence: count > 2 ? confidenceOf(found, predicted) : undefined },
    threshold,
  });
  const mayCut = count === 2 && positive !== undefined && score && (!labelled || given !== undefined);
  if (mayCut && scores?.form === 'single') {
    const [above, threshold] = [scores.ofClass ?? positive, given ?? scaleOf(scores.column).threshold];
    if (threshold === undefined) throw thresholdDoubt(scores.column, actual, above);
    return predicting(cutAt(scores.column.values, threshold, above), threshold);
  }
  if (mayCut) return predicting(cutAt(score, given ?? defaultThreshold, positive), given ?? defaultThreshold);
  const predicted = labelled ?? (probabilities && likeliestClass(probabilities));
  if (predicted) return predicting(predicted);
  throw new UserError('scoreChoosesNoClass', [String(side.score?.name), scores ? count : null], 'prediction');
}

/** With no label to check it against, a score that favours the "no" rows is not turned over unasked. */
function settleDirection(found: ScoredModel, labels: ClassLabels, options: RoleOptions): ScoredModel {
  const { scores, labelled } = found;
  const { yes, named, classes } = labels;
  if (scores?.form !== 'single' || yes === undefined) return found;
  const takenAs = (ofClass: number): ScoredModel => ({ ...found, scores: { ...scores, ofClass } });
  if (scores.ofClass === undefined) return options.score === undefined ? takenAs(yes) : found;
  if (labelled || scores.ofClass === yes || scores.isNamed) return found;
  if (named !== undefined) return takenAs(named);
  const error = new UserError('scoreOfWhichClass', [scores.column.name, classes[1 - yes]], 'positive');
  throw error.offering([classes[1 - yes], classes[yes]]);
}

function eventByTool(sources: readonly Column[], { columns }: Table): number | undefined {
  const first = columns.find(
    (column) => sources.includes(column) && tools.some((tool) => tool.firstIsEvent?.test(column.name)),
  );
  return first && sources.length === 2 ? sources.indexOf(first) : undefined;
}

function noticesOn(labels: ClassLabels, scores?: Scores, positive?: number, threshold?: number): Message[] {
  const { classes, named, yes, mapping = [] } = labels;
  const source = scores?.sources[positive ?? 0] ?? scores?.sources[0];
  const ofClass = (scores?.form === 'single' ? scores.ofClass : undefined) ?? positive ?? 0;
  const spellings = mapping.map((merged) => merged.spellings);
  const isGuessed = positive !== undefined && named === undefined && yes === undefined;
  return [
    threshold !== undefined &&
      message('thresholdUsed', [classes[ofClass], String(source?.name), threshold], 'threshold'),
    threshold === undefined &&
      scores?.form === 'single' &&
      !scores.isNamed &&
      ofClass === 1 - Number(yes) &&
      message('scoreOfNo', [scores.column.name, classes[ofClass]]),
    scores?.form === 'confidence' && message('readAsConfidence', [scores.column.name]),
    isGuessed && message('positiveTaken', [classes[positive]], 'positive'),
    spellings.length > 0 && message('labelsMerged', [spellings]),
  ].filter((notice) => notice !== false);
}

/** `sides` holds the model and, in a comparison, the baseline. */
export function readClasses(
  { truth, family }: Pick<ModelColumns, 'truth' | 'family'>,
  sides: readonly ModelSource[],
  table: Table,
  options: RoleOptions,
): Assignment {
  const columns = [truth, ...sides.map(({ prediction }) => prediction)].filter((column) => column !== undefined);
  const categories = columns.map(asCategory);
  const labels = matchLabels(categories, truth !== undefined, options);
  const codesOf = (column?: Column): Codes | undefined => column && labels.codes[columns.indexOf(column)];
  const actual = codesOf(truth);
  const hasRivals = sides[1]?.pool === sides[0].pool || family.some(({ rival }) => rival && !rival.isScore);

  const found: ScoredModel[] = [];
  for (const side of sides) {
    const pool = side.pool.filter((column) => !found[0]?.scores?.sources.includes(column));
    const labelled = codesOf(side.prediction);
    const search = { ...side, pool, rowCount: table.rowCount, keys: labels.keys, truth, hasRivals };
    const scores = isDenied(table, options.score) ? undefined : findScores(search, labelled, actual);
    found.push(settleDirection({ side, labelled, scores }, labels, options));
  }
  const [own] = found;
  const [sources, theirs = []] = found.map(({ scores }) => scores?.sources ?? []);
  if (own.side.score && !own.scores) throw new UserError('noScore', [own.side.score.name], 'score');
  const scored = own.scores?.form === 'single' && labels.classes.length === 2 ? own.scores.ofClass : undefined;
  const positive = labels.named ?? labels.yes ?? scored ?? eventByTool(sources, table) ?? labels.event;
  const given = options.prediction === undefined || !own.labelled ? options.threshold : undefined;
  const models = found.map((each) => modelOf(each, labels.classes, positive, actual, given));
  const [{ model, threshold }, baseline] = [models[0], models.at(1)?.model];
  const needed = found.flatMap(
    ({ side, scores }, at) => (models[at].threshold === undefined && side.prediction) || (scores?.sources[0] ?? []),
  );
  return {
    target: { kind: 'classes', classes: labels.classes, positive, truth: actual, model, baseline },
    roles: {
      task: labels.classes.length > 2 ? 'multiclass' : 'binary',
      truth: truth?.name ?? null,
      prediction: threshold === undefined ? (own.side.prediction?.name ?? null) : null,
      score: (sources[positive ?? sources.length - 1] ?? sources[0])?.name ?? null,
      classes: [...labels.classes],
      ...(positive !== undefined && { positive: labels.classes[positive] }),
      ...(threshold !== undefined && { threshold }),
      ...(labels.mapping && { labelMapping: labels.mapping }),
    },
    reasons: reasonsOf([...because('baselineOutput', theirs), ...because('ownScore', sources)]),
    scope: labels.labelled && [labels.labelled],
    required: truth ? [truth, ...needed] : needed,
    notices: noticesOn(labels, own.scores, positive, threshold),
  };
}
