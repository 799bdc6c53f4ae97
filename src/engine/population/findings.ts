import type { Condition } from '../../model/condition';
import { UserError } from '../../model/message';
import { measuredAlike, type Finding, type Gap } from '../../model/subgroup';
import type { Tail } from '../measures/tail-test';
import type { Census, Selection } from './census';
import { askForFault, isBorneOut } from './faults';

/** "All but these" is said of the values that the sample has, and the table may have others. */
const listed = (conditions: readonly Condition[]): Condition[] =>
  conditions.map((condition) => ('except' in condition ? { ...condition, except: undefined } : condition));

const gapIn = ({ value, rest, sides }: Gap): number => Number(value) - (sides ? 0 : Number(rest.value));

function tailOf({ terms: { study } }: Census, finding: Finding): Tail {
  const { direction } = study.options;
  const tails = [...study.measure.tails(direction), ...study.measure.tails(direction === 'worse' ? 'better' : 'worse')];
  return tails.find(({ sign }) => sign * gapIn(measuredAlike(finding.apart ?? finding)) > 0) ?? tails[0];
}

/** Whether the rows outside the sample show the gap too, with their outliers or without. */
function holdsUp(census: Census, finding: Finding, own: Selection, rest: Selection): boolean {
  const { estimator, outliers, terms } = census;
  const [{ measure }, tail, shown] = [terms.study, tailOf(census, finding), measuredAlike(finding.apart ?? finding)];
  const meanOf = (value: number | null): number => measure.statistic.link.mean(Number(value));
  const claimed = Math.abs(meanOf(shown.value) - (shown.sides ? 0 : meanOf(shown.rest.value)));
  return (
    terms.models.length === 0 ||
    [own, own.without(outliers)].some((rows) => {
      const [inside, others] = [rows, rest.without(outliers)].map((some) => estimator.solve(census.heldOut(some)));
      const gap = tail.sign * (inside.mean - (shown.sides ? 0 : others.mean));
      const [value, restValue] = [rows, rest.without(outliers)].map((some) => estimator.solve(census.part(some)).value);
      return isBorneOut(
        { gap, variance: inside.variance + others.variance, claimed },
        measure.matters(value, restValue, tail),
      );
    })
  );
}

/** Asks for the figures of a list of findings. The result gives those that the other rows bear out, measured on all rows. */
export function askForFindings(
  census: Census,
  findings: readonly Finding[],
): () => { findings: Finding[]; outside: Selection } {
  const { used, terms } = census;
  const selections = findings.map(({ conditions }) => census.select(conditions));
  const apartAt = (index: number): Selection => selections[index].without(...selections.slice(0, index));
  const asked = findings.map((finding, index) => ({
    ...{ finding, index, rows: selections[index] },
    faultOf: finding.fault && askForFault(census, finding.fault, selections[index], apartAt(index)),
    pocket: finding.pocket && census.select(finding.pocket.conditions),
    alternatives: finding.alternatives.map(({ conditions }) => census.select(conditions)),
  }));
  return () => {
    const { estimator } = census;
    const { measure } = terms.study;
    // The sample is a part of the table, so this is a test that the database reads otherwise, and no count to print.
    const misread = asked.find(({ rows }) => census.count(rows.has) < rows.sampled().size / 2);
    if (misread) throw new UserError('readOtherwise', [misread.finding.conditions.map(({ column }) => column)]);
    const kept = asked.filter(({ finding, index, rows, faultOf }) =>
      faultOf
        ? faultOf()
        : holdsUp(census, finding, finding.apart ? apartAt(index) : rows, used.without(...selections)),
    );
    const outside = used.without(...kept.map(({ rows }) => rows));
    const measured = kept.map(
      ({ finding: { alike: alikeInSample, ...finding }, rows, faultOf, pocket, alternatives }, at): Finding => {
        const [tail, keepsOutliers] = [
          tailOf(census, { ...finding, alike: alikeInSample }),
          alikeInSample?.rows === finding.rows,
        ];
        const contrast = census.contrast(rows, used, keepsOutliers);
        const ownRows = rows.without(...kept.slice(0, at).map((stronger) => stronger.rows));
        const apart = finding.apart && census.contrast(ownRows, outside, keepsOutliers);
        const [shownRows, shown] = apart ? [ownRows, apart] : [rows, contrast];
        const excessOf = (some: Selection, { rest }: Gap): number =>
          measure.excess(estimator.fractionOf(census.part(some)), rest.value ?? 0, tail);
        const [sum, whole] = [census.part(rows), estimator.all].map((part) => estimator.fractionOf(part));
        return {
          ...finding,
          ...(contrast as typeof contrast & Pick<Finding, 'value' | 'divergence' | 't' | 'interval'>),
          ...{ conditions: listed(finding.conditions), units: undefined, apart, fault: faultOf?.() },
          excess: excessOf(shownRows, shown),
          excessAlike:
            shown.alike &&
            excessOf(keepsOutliers ? shownRows : shownRows.without(census.outliers), measuredAlike(shown)),
          lossShare: measure.lossShare?.(sum, whole) ?? null,
          pocket: pocket &&
            finding.pocket && {
              conditions: listed(finding.pocket.conditions),
              ...census.contrast(pocket, rows, keepsOutliers),
            },
          alternatives: alternatives.map((other, index) => {
            const [count, shared] = [other, other.and(rows)].map(({ has }) => census.count(has));
            return {
              conditions: listed(finding.alternatives[index].conditions),
              rows: count,
              overlap: shared / (count + contrast.rows - shared),
            };
          }),
        };
      },
    );
    return { findings: measured, outside };
  };
}
