import { range } from 'd3-array';
import type { CalibrationCurves } from '../../model/fault';
import { bestCorrection, outturnOf } from '../measures/expectation/correction';
import { binomial } from '../measures/expectation/distributions';
import { jointFit, judgedRows } from '../measures/expectation/expectation';
import type { Forecast } from '../measures/expectation/forecasts';
import type { Measure } from '../measures/measure';
import { intervalOf } from '../measures/intervals';
import { meanStatistic } from '../measures/statistic';
import { binValues, drawingSample, roundCuts } from '../table/bins';
import { RowSet } from '../table/row-set';
import { sortedValues } from '../table/statistics';
import { take } from '../table/table';
import { meanOf, tallyOf } from '../table/tally';
const mostPoints = 8;
/** A point rests on at least so many rows, and is to expect about so many of a rare event. */
const [leastPointRows, leastPointEvents] = [20, 10];

function curveOf(forecast: Forecast, set: RowSet): CalibrationCurves['inside'] {
  const { predicted, observed, distribution, design } = forecast;
  const statistic = meanStatistic(observed, design.weights, distribution === binomial);
  const rows = set.and(judgedRows(forecast)).indices();
  const own = take(predicted, rows);
  const events = rows.length * distribution.room(Math.abs(meanOf(tallyOf(take(observed, rows))) ?? 0));
  const points = Math.min(mostPoints, rows.length / leastPointRows, Math.max(2, events / leastPointEvents));
  const cuts = roundCuts(sortedValues(own, drawingSample), 'number', Math.floor(points));
  const { codes } = binValues(own, cuts);
  return range(1, cuts.length + 2).flatMap((bin) => {
    const some = rows.filter((_, index) => codes[index] === bin);
    const set = RowSet.of(observed.length, some);
    const interval = intervalOf(statistic, statistic.totals(set), () => set, design);
    return some.length > 0 ? { ...outturnOf(forecast, some), interval } : [];
  });
}

/** Of the forecast that these rows depart from most, where there is any. */
export function calibrationOf(measure: Measure, inside: RowSet): CalibrationCurves | undefined {
  const forecasts = measure.forecasts();
  if (forecasts.length === 0 || inside.size === 0) return undefined;
  const others = measure.everyRow.without(inside);

  const forecast =
    forecasts.length === 1 ? forecasts[0] : bestCorrection(forecasts.map(jointFit), inside).expectation.forecast;
  return { ...forecast.subject, inside: curveOf(forecast, inside), rest: curveOf(forecast, others) };
}
