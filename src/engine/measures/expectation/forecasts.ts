import { sum } from 'd3-array';
import type { ForecastSubject } from '../../../model/fault';
import type { ClassTarget, NumberTarget, Range, Target } from '../../roles/dataset';
import type { Design } from '../../table/design';
import { RowSet } from '../../table/row-set';
import {
  association,
  countCodes,
  hasAtMost,
  isWithinUnit,
  memoised,
  rangeOf,
  sampleRows,
} from '../../table/statistics';
import { decode, missingCode, take, type Codes } from '../../table/table';
import { meanOf, tallyOf, varianceOf } from '../../table/tally';
import { strayRows } from '../outliers';
import { agreementOutcomes, pairOutcomes, surprise } from '../row-outcomes';
import { bandsOf, risingRates, smoothedRate, surplusOverBands, tallyBands, type Bands } from './bands';
import { binomial, normal, poisson, type Distribution } from './distributions';

/** The ways in which a truth can leave what is expected: upwards, downwards, or by following the predictions less. */
export type Way = 'above' | 'below' | 'loose';

/** What a model's output says of one quantity. Its arrays are by row, and NaN where the model gave no output. */
export interface Forecast {
  readonly subject: ForecastSubject;
  readonly distribution: Distribution;
  readonly observed: Float64Array;
  readonly predicted: Float64Array;
  /** Of `predicted`, and always finite where that is. */
  readonly links: Float64Array;
  /** Where a recalibration starts, if that is not at `links`. */
  readonly startLinks?: Float64Array;
  readonly bands: Bands;
  /** Rows whose truth should scatter alike: the same bands, or those of a prediction interval's width. */
  readonly spreads: Bands;
  readonly design: Design;
  readonly ways: readonly Way[];
  /** With many classes, the model's log loss over them all. */
  readonly wholeLoss?: number;
  /** It is of the labels, and the model did not give it: no correction of it would save anything. */
  readonly isOfLabels?: boolean;
}

const everyWay = ['above', 'below', 'loose'] as const;
/** Each is another search. The forecast of being right covers the other classes. */
const mostClasses = 5;
/** Whole numbers from zero with a smaller mean than this are counts. */
const mostMeanCount = 2;
const leastProbability = 1e-7;

/** A forest that says 0 means "less than its smallest step". */
function chanceLinks(chances: Float64Array): Float64Array {
  let step = 0.02;
  for (let row = 0; row < chances.length; row++) {
    const room = binomial.room(chances[row]);
    if (room > 0 && room < step) step = room;
  }
  const least = Math.max(leastProbability, step / 2);
  return chances.map((chance) => binomial.link(Math.max(least, Math.min(1 - least, chance))));
}

function eventForecast(
  subject: ForecastSubject,
  happened: Float64Array,
  scores: Float64Array,
  ways: readonly Way[],
  design: Design,
): Forecast[] {
  // Two values say no more than a label does.
  if (hasAtMost(scores, 2) && rangeOf({ values: scores }).isWhole) return [];
  const observed = pairOutcomes(happened, scores, (event, score) => event + 0 * score);
  const bands = bandsOf(scores);
  const isProbability = isWithinUnit({ values: scores });
  const predicted = isProbability
    ? scores
    : decode(bands.codes, risingRates(bands, observed, design.weights), scores.slice());
  const told = isProbability ? subject : { ...subject, isImplied: true as const };
  return [
    {
      subject: told,
      distribution: binomial,
      observed,
      predicted,
      links: chanceLinks(predicted),
      bands,
      spreads: bands,
      ways,
      design,
    },
  ];
}

const reweightings = 12;
const mostReweightedRows = 20_000;

/**
 * With a weight for each class that makes it as common as it truly is. That undoes class weights, which among many
 * classes no shift of one class's log-odds does.
 */
function reweighted(
  probabilities: readonly Float64Array[],
  truth: Codes,
  { weights: rowWeights }: Design,
): Float64Array[] {
  const weigh = (columns: readonly Float64Array[], weights: readonly number[]): Float64Array[] => {
    const totals = new Float64Array(columns[0].length);
    columns.forEach((column, code) => column.forEach((chance, row) => (totals[row] += weights[code] * chance)));
    return columns.map((column, code) =>
      pairOutcomes(column, totals, (chance, total) => (weights[code] * chance) / total),
    );
  };
  const rows = sampleRows(truth.length, mostReweightedRows);
  const sampled = probabilities.map((column) => take(column, rows));
  const totalOf = (termAt: (row: number, index: number) => number): number =>
    sum(rows, (row, index) => termAt(row, index) * (rowWeights?.[row] ?? 1));
  const counts = probabilities.map((_, code) => totalOf((row) => +(truth[row] === code)));
  let weights = probabilities.map(() => 1);
  for (let round = 0; round < reweightings; round++)
    weights = weigh(sampled, weights).map(
      (column, code) => (weights[code] * (counts[code] + 1)) / (totalOf((_, index) => column[index]) + 1),
    );
  return weigh(probabilities, weights);
}

/** Labels that are not simply cut from the scores can be wrong where those are right. Each band says how often they are right. */
function labelForecast(
  { bands, design }: Forecast,
  predicted: Codes,
  positive: number,
  isRight: Float64Array,
): Forecast[] {
  const everyRow = RowSet.all(isRight.length);
  const labels = pairOutcomes(predicted, predicted, (code) => +(code === positive));
  if (tallyBands(bands, labels, everyRow).filter((band) => varianceOf(band) > 0).length <= 1) return [];
  const rates = tallyBands(bands, isRight, everyRow, design.weights).map(smoothedRate);
  const chances = decode(bands.codes, rates.with(missingCode, NaN), isRight.slice());
  return eventForecast({ of: 'being right' }, isRight, chances, ['below'], design).map((own) => ({
    ...own,
    isOfLabels: true,
  }));
}

function classForecasts({ classes, positive, model }: ClassTarget, truth: Codes, design: Design): Forecast[] {
  const { predicted, score, confidence, probabilities } = model;
  const ofClass = (code: number, scores: Float64Array, ways: readonly Way[]): Forecast[] =>
    eventForecast(
      { of: 'class', label: classes[code] },
      pairOutcomes(truth, truth, (own) => +(own === code)),
      scores,
      ways,
      design,
    );
  const isRight = agreementOutcomes(truth, predicted, 1);
  if (positive !== undefined)
    return (score ? ofClass(positive, score, everyWay) : []).flatMap((own) => [
      own,
      ...labelForecast(own, predicted, positive, isRight),
    ]);
  if (!confidence) return [];

  const missed = countCodes(truth, classes.length, RowSet.between(isRight, 0, 0).indices());
  const mainClasses = [...classes.keys()].sort((left, right) => missed[right] - missed[left]).slice(0, mostClasses);
  const balanced = probabilities && reweighted(probabilities, truth, design);
  const wholeLoss =
    probabilities &&
    tallyOf(confidence.map((_, row) => surprise(probabilities[truth[row]][row]) * (design.weights?.[row] ?? 1))).sum;
  const startingAt = (forecasts: Forecast[], chances?: Float64Array): Forecast[] =>
    forecasts.map((forecast) => ({ ...forecast, wholeLoss, startLinks: chances && chanceLinks(chances) }));
  return [
    ...startingAt(
      eventForecast({ of: 'being right' }, isRight, confidence, ['below'], design),
      balanced && confidence.map((_, row) => balanced[predicted[row]][row]),
    ),
    ...mainClasses.flatMap((code) =>
      balanced && missed[code] > 0
        ? startingAt(ofClass(code, probabilities[code], ['above', 'below']), balanced[code])
        : [],
    ),
  ];
}

/** The bands of the interval's width, where those tell the size of a residual better than the prediction's do. */
function spreadsOf(bands: Bands, sizes: Float64Array, interval: Range['interval']): Bands {
  if (!interval) return bands;
  const ofWidth = bandsOf(pairOutcomes(interval.upper, interval.lower, (upper, lower) => upper - lower));
  const everyRow = RowSet.all(sizes.length);
  const [byLevel, byWidth] = [bands, ofWidth].map((own) => tallyOf(surplusOverBands(own, sizes, everyRow)).squares);
  return byWidth < byLevel ? ofWidth : bands;
}

function numberForecast({ model, range }: NumberTarget, truth: Float64Array, design: Design): Forecast {
  const strays = strayRows(pairOutcomes(truth, model, (actual, said) => actual - said));
  const [predicted, observed] = [model, truth].map((values) =>
    strays.size === 0 ? values : values.map((value, row) => (strays.has(row) ? NaN : value)),
  );
  const bands = bandsOf(predicted);
  const spreads = spreadsOf(
    bands,
    pairOutcomes(observed, predicted, (actual, said) => Math.abs(actual - said)),
    range?.interval,
  );
  const forecast = { observed, predicted, bands, spreads, design, ways: everyWay };
  const { least, isWhole } = rangeOf({ values: observed });
  const mean = meanOf(tallyOf(observed)) ?? 0;
  if (!(isWhole && least === 0 && mean > 0 && mean < mostMeanCount))
    return { ...forecast, subject: { of: 'number' }, distribution: normal, links: predicted };
  // A model that was not made for counts can predict none at all, or fewer.
  const floor = rangeOf({ values: predicted }).least > 0 ? 0 : mean / 50;
  const links = predicted.map((count) => Math.log(Math.max(floor, count)));
  return { ...forecast, subject: { of: 'count' }, distribution: poisson, links };
}

/** Standard errors by which the truth must rise with predictions that vary, or they say nothing of any row. */
const leastSignal = 2;

function hasSignal({ bands, observed }: Forecast): boolean {
  const { correlation, rows } = association(Float64Array.from(bands.codes), observed);
  return !(correlation * Math.sqrt(rows) < leastSignal);
}

const forecastsByDesign = memoised((target: Target) =>
  memoised((design: Design): Forecast[] => {
    if (target.kind === 'outcome' || !target.truth) return [];
    if (target.kind === 'classes') return classForecasts(target, target.truth, design);
    // An outer quantile says nothing of the mean.
    const isCentral = target.range?.quantiles.some(({ level }) => level === 0.5) ?? true;
    return isCentral ? [numberForecast(target, target.truth, design)] : [];
  }),
);

const haveNoSignal = memoised((forecasts: Forecast[]) => forecasts.length > 0 && !forecasts.some(hasSignal));

/** Whether the model gives scores or numbers that vary, and the truth does not rise with them. */
export const lacksSignal = (target: Target, design: Design): boolean => haveNoSignal(forecastsByDesign(target)(design));

/** None for a model that gives only labels, or no signal. The first is the one that says how hard a row is. */
export const forecastsOf = (target: Target, design: Design): Forecast[] =>
  lacksSignal(target, design) ? [] : forecastsByDesign(target)(design);
