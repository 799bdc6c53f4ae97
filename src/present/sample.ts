import type { Audit, Provenance } from '../model/audit';
import type { MetricInfo } from '../model/metric';
import { formatRows } from './numbers';

// A database's table may be too large to be fetched. Whatever then rests on its sample alone says so.

/** To follow such a figure; empty where every row was read. */
export const inSample = ({ sample }: Pick<Provenance, 'sample'>): string => (sample ? ' (in the sample)' : '');

/** The same for a value of the metric, which most often is of all rows. */
export const valueInSample = ({ isOfSample }: MetricInfo): string => (isOfSample ? ' (in the sample)' : '');

/** Above a list or a chart that is of the sample throughout. */
export function sampleNote({ sample }: Pick<Provenance, 'sample'>, lead = 'From'): string {
  if (!sample) return '';
  return `${lead} the sample of ${formatRows(sample.rows)} alone${sample.isWeighted ? ', whose counts hold more than their share of a rare outcome' : ''}.`;
}

/** What was searched, and what was measured on all rows. */
export function describeSample(result: Provenance & Partial<Pick<Audit, 'metric'>>): string {
  const { sample, metric, roles } = result;
  if (!sample || !metric) return sampleNote(result);
  const units = sample.unit ? `, with all rows of each ${sample.unit.join(' and ')} that was drawn` : '';
  const weights = sample.isWeighted ? ', in which a rare outcome is over-sampled and weighted' : '';
  const measured = metric.isOfSample
    ? `Rows were counted on the whole table, but the database cannot add up ${metric.title}, so every value is the sample's.`
    : `The overall value, findings, pins and named groups were measured on all rows${roles.units ? ', and their intervals widened as the units of the sample call for' : ''}.`;
  return `A sample of ${formatRows(sample.rows)} was searched${units}${weights}. ${measured}`;
}
