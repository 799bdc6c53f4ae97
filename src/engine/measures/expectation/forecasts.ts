import type { ForecastSubject } from '../../../model/fault';
import type { ClassTarget, Target } from '../../roles/dataset';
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
import { bandsOf, risingRates, smoothedRate, tallyBands, type Bands } from './bands';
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
): Forecast[] {
  // Two values say no more than a label does.
  if (hasAtMost(scores, 2) && rangeOf({ values: scores }).isWhole) return [];
  const observed = pairOutcomes(happened, scores, (event, score) => event + 0 * score);
  const bands = bandsOf(scores);
  const isProbability = isWithinUnit({ values: scores });
  const predicted = isProbability ? scores : decode(bands.codes, risingRates(bands, observed), scores.slice());
  const told = isProbability ? subject : { ...subject, isImplied: true as const };
  return [{ subject: told, distribution: binomial, observed, predicted, links: chanceLinks(predicted), bands, ways }];
}

const reweightings = 12;
const mostReweightedRows = 20_000;

/**
 * With a weight for each class that makes it as common as it truly is. That undoes class weights, which among many
 * classes no shift of one class's log-odds does.
 */
function reweighted(probabilities: readonly Float64Array[], truth: Codes): Float64Array[] {
  const weigh = (columns: readonly Float64Array[], weights: readonly number[]): Float64Array[] => {
    const totals = new Float64Array(columns[0].length);
    columns.forEach((column, code) => column.forEach((chance, row) => (totals[row] += weights[code] * chance)));
    return columns.map((column, code) =>
      pairOutcomes(column, totals, (chance, total) => (weights[code] * chance) / total),
    );
  };
  const rows = sampleRows(truth.length, mostReweightedRows);
  const [sampled, counts] = [
    probabilities.map((column) => take(column, rows)),
    countCodes(truth, probabilities.length, rows),
  ];
  let weights = probabilities.map(() => 1);
  for (let round = 0; round < reweightings; round++)
    weights = weigh(sampled, weights).map(
      (column, code) => (weights[code] * (counts[code] + 1)) / (tallyOf(column).sum + 1),
    );
  return weigh(probabilities, weights);
}

/** Labels that are not simply cut from the scores can be wrong where those are right. Each band says how often they are right. */
function labelForecast(bands: Bands, predicted: Codes, positive: number, isRight: Float64Array): Forecast[] {
  const everyRow = RowSet.all(isRight.length);
  const labels = pairOutcomes(predicted, predicted, (code) => +(code === positive));
  if (tallyBands(bands, labels, everyRow).filter((band) => varianceOf(band) > 0).length <= 1) return [];
  const rates = tallyBands(bands, isRight, everyRow).map(smoothedRate);
  const chances = decode(bands.codes, rates.with(missingCode, NaN), isRight.slice());
  return eventForecast({ of: 'being right' }, isRight, chances, ['below']).map((own) => ({ ...own, isOfLabels: true }));
}

function classForecasts({ classes, positive, model }: ClassTarget, truth: Codes): Forecast[] {
  const { predicted, score, confidence, probabilities } = model;
  const ofClass = (code: number, scores: Float64Array, ways: readonly Way[]): Forecast[] =>
    eventForecast(
      { of: 'class', label: classes[code] },
      pairOutcomes(truth, truth, (own) => +(own === code)),
      scores,
      ways,
    );
  const isRight = agreementOutcomes(truth, predicted, 1);
  if (positive !== undefined)
    return (score ? ofClass(positive, score, everyWay) : []).flatMap((own) => [
      own,
      ...labelForecast(own.bands, predicted, positive, isRight),
    ]);
  if (!confidence) return [];

  const missed = countCodes(truth, classes.length, RowSet.between(isRight, 0, 0).indices());
  const mainClasses = [...classes.keys()].sort((left, right) => missed[right] - missed[left]).slice(0, mostClasses);
  const balanced = probabilities && reweighted(probabilities, truth);
  const wholeLoss = probabilities && tallyOf(confidence.map((_, row) => surprise(probabilities[truth[row]][row]))).sum;
  const startingAt = (forecasts: Forecast[], chances?: Float64Array): Forecast[] =>
    forecasts.map((forecast) => ({ ...forecast, wholeLoss, startLinks: chances && chanceLinks(chances) }));
  return [
    ...startingAt(
      eventForecast({ of: 'being right' }, isRight, confidence, ['below']),
      balanced && confidence.map((_, row) => balanced[predicted[row]][row]),
    ),
    // Where one class is rarer than predicted, another is commoner.
    ...mainClasses.flatMap((code) =>
      balanced && missed[code] > 0 ? startingAt(ofClass(code, probabilities[code], ['above']), balanced[code]) : [],
    ),
  ];
}

function numberForecast(model: Float64Array, truth: Float64Array): Forecast {
  const strays = strayRows(pairOutcomes(truth, model, (actual, said) => actual - said));
  const [predicted, observed] = [model, truth].map((values) =>
    strays.size === 0 ? values : values.map((value, row) => (strays.has(row) ? NaN : value)),
  );
  const forecast = { observed, predicted, bands: bandsOf(predicted), ways: everyWay };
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

const givenForecasts = memoised((target: Target): Forecast[] => {
  if (target.kind === 'outcome' || !target.truth) return [];
  return target.kind === 'classes'
    ? classForecasts(target, target.truth)
    : [numberForecast(target.model, target.truth)];
});

/** Whether the model gives scores or numbers that vary, and the truth does not rise with them. */
export const lacksSignal = memoised(
  (target: Target) => givenForecasts(target).length > 0 && !givenForecasts(target).some(hasSignal),
);

/** None for a model that gives only labels, or no signal. The first is the one that says how hard a row is. */
export const forecastsOf = (target: Target): Forecast[] => (lacksSignal(target) ? [] : givenForecasts(target));
