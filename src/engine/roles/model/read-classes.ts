import { message, UserError, type Message } from '../../../model/message';
import { defaultThreshold, type RoleOptions } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import { allocateCodes, type Codes, type Column, type Table } from '../../table/table';
import { reasonsOf, type Assignment } from '../assignment';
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

const sourcesOf = (scores?: Scores): readonly Column[] =>
  !scores ? [] : scores.form === 'classes' ? scores.sources : [scores.column];

function cutAt(values: Float64Array, threshold: number, above: number): Codes {
  const predicted = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++)
    predicted[row] = values[row] >= threshold ? above : values[row] < threshold ? 1 - above : 2;
  return predicted;
}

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

function withScores(predicted: Codes, scores: Scores | undefined, classCount: number, positive?: number): ClassModel {
  if (!scores) return { predicted };
  if (scores.form === 'classes') {
    const { probabilities } = scores;
    const confidence =
      classCount > 2 ? probabilities[0].map((_, row) => probabilities[predicted[row]]?.[row] ?? NaN) : undefined;
    return {
      predicted,
      probabilities,
      confidence,
      score: positive === undefined ? undefined : probabilities[positive],
    };
  }
  const { values, isProbability } = scaleOf(scores.column);
  if (scores.form === 'confidence') {
    if (!isProbability) return { predicted };
    if (classCount > 2) return { predicted, confidence: values };
    return {
      predicted,
      score: values.map((confidence, row) => (predicted[row] === positive ? confidence : 1 - confidence)),
    };
  }
  if (positive === undefined) return { predicted };
  if ((scores.ofClass ?? positive) === positive) return { predicted, score: values };
  return classCount > 2 ? { predicted } : { predicted, score: values.map((score) => (isProbability ? 1 : 0) - score) };
}

function predictionOf(
  { side, labelled, scores }: ScoredModel,
  labels: ClassLabels,
  positive: number | undefined,
  actual: Codes | undefined,
  given?: number,
): { predicted: Codes; threshold?: number } {
  const isPair = labels.classes.length === 2 && positive !== undefined;
  if (labelled && (given === undefined || !isPair || !scores)) return { predicted: labelled };
  if (isPair && scores?.form === 'single') {
    const above = scores.ofClass ?? positive;
    const threshold = given ?? scaleOf(scores.column).threshold;
    if (threshold === undefined) throw thresholdDoubt(scores.column, actual, above);
    return { predicted: cutAt(scores.column.values, threshold, above), threshold };
  }
  if (isPair && scores) {
    const { score = new Float64Array() } = withScores(labelled ?? new Uint8Array(), scores, 2, positive);
    return { predicted: cutAt(score, given ?? defaultThreshold, positive), threshold: given ?? defaultThreshold };
  }
  if (scores?.form === 'classes') return { predicted: likeliestClass(scores.probabilities) };

  throw new UserError(
    'scoreChoosesNoClass',
    [String(side.score?.name), scores ? labels.classes.length : null],
    'prediction',
  );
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

function eventByTool(scores: Scores | undefined, { columns }: Table): number | undefined {
  const sources = sourcesOf(scores);
  const first = columns.find(
    (column) => sources.includes(column) && tools.some((tool) => tool.firstIsEvent?.test(column.name)),
  );
  return first && sources.length === 2 ? sources.indexOf(first) : undefined;
}

function noticesOn(labels: ClassLabels, scores?: Scores, positive?: number, threshold?: number): Message[] {
  const { classes, named, yes, mapping = [] } = labels;

  const source = scores?.form === 'classes' ? (scores.sources[positive ?? 0] ?? scores.sources[0]) : scores?.column;
  const ofClass = (scores?.form === 'single' ? scores.ofClass : undefined) ?? positive ?? 0;
  const spellings = mapping.map((merged) => merged.spellings);
  const areUnlike = (same: string[]): boolean => new Set(same.map(Number)).size > 1 || Number.isNaN(Number(same[0]));
  const isGuessed = positive !== undefined && named === undefined && yes === undefined;
  return [
    threshold !== undefined &&
      message('thresholdUsed', [classes[ofClass], String(source?.name), threshold], 'threshold'),
    scores?.form === 'confidence' && message('readAsConfidence', [scores.column.name]),
    isGuessed && message('positiveTaken', [classes[positive]], 'positive'),
    spellings.some(areUnlike) && message('labelsMerged', [spellings]),
  ].filter((notice) => notice !== false);
}

/** `sides` holds the model and, in a comparison, the baseline. */
export function readClasses(
  { truth, family }: ModelColumns,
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
    const taken = sourcesOf(found[0]?.scores);
    const pool = side.pool.filter((column) => !taken.includes(column));
    const labelled = codesOf(side.prediction);
    const search = { ...side, pool, rowCount: table.rowCount, keys: labels.keys, truth, hasRivals };
    const scores = isDenied(table, options.score) ? undefined : findScores(search, labelled, actual);
    found.push(settleDirection({ side, labelled, scores }, labels, options));
  }
  const [own] = found;
  if (own.side.score && !own.scores) throw new UserError('noScore', [own.side.score.name], 'score');
  const scored = own.scores?.form === 'single' && labels.classes.length === 2 ? own.scores.ofClass : undefined;
  const positive = labels.named ?? labels.yes ?? scored ?? eventByTool(own.scores, table) ?? labels.event;
  const given = options.prediction === undefined || !own.labelled ? options.threshold : undefined;
  const predictions = found.map((each) => predictionOf(each, labels, positive, actual, given));
  const [model, baseline] = found.map(({ scores }, at) =>
    withScores(predictions[at].predicted, scores, labels.classes.length, positive),
  );

  const { threshold } = predictions[0];
  const sources = sourcesOf(own.scores);
  const needed = found.map(
    ({ side, scores }, at) => (predictions[at].threshold === undefined && side.prediction) || sourcesOf(scores)[0],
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
    reasons: reasonsOf([
      ...sourcesOf(found[1]?.scores).map((column) => [column, 'baselineOutput'] as const),
      ...sources.map((column) => [column, 'ownScore'] as const),
    ]),
    scope: labels.labelled && [labels.labelled],
    required: truth ? [truth, ...needed] : needed,
    notices: noticesOn(labels, own.scores, positive, threshold),
  };
}
