import type { VNode } from 'preact';
import { describeConditions } from '../../../src/model/notation';
import type { Rule, Rules, RuleTarget } from '../../../src/model/rules';
import { formatCount, formatShare } from '../../../src/present/numbers';
import { Bar } from '../../charts/bars';
import { Histogram } from '../../charts/histogram';
import { Plot, shapePaths, Swatch, thinned, type Scale } from '../../charts/plot';
import { usePage } from '../../controls/pager';
import { usePanel } from '../../state/panel-context';
import { classOf, ruleClasses } from './rule-classes';

export function ConfidencePlot({ rules }: { rules: Rule[] }): VNode {
  const { ruleClass } = usePanel().view;
  const least = rules.reduce((low, { train }) => Math.min(low, train.confidence.prediction ?? 1), 0.95);
  const from = Math.floor(least * 20) / 20;
  const point = (x: Scale, y: Scale, rule: Rule): VNode | null => {
    const name = classOf(rule);
    const { prediction, truth } = rule.train.confidence;
    if (!name || prediction === null || truth === null) return null;
    const { shape, kind } = ruleClasses[name];
    return (
      <path
        class={`point ${kind} ${ruleClass && ruleClass !== name ? 'faded' : ''}`}
        d={shapePaths[shape]}
        transform={`translate(${x(prediction)} ${y(truth)})`}
      >
        <title>{`${describeConditions(rule.conditions)}\n${formatShare(prediction)} of predictions, ${formatShare(truth)} of true values`}</title>
      </path>
    );
  };
  // By class, so that thinning never drops the few suspect rules, and they are drawn on top.
  const drawn = Object.keys(ruleClasses).flatMap((name) => thinned(rules.filter((rule) => classOf(rule) === name)));
  return (
    <figure>
      <Plot
        description="Each rule's confidence on the predictions against its confidence on the truth. The table holds the same figures."
        height={200}
        x={{ title: 'Confidence on the predictions', domain: [from, 1], format: (share) => formatShare(share, 3) }}
        y={{ title: 'Confidence on the truth', domain: [0, 1], format: formatShare }}
      >
        {(x, y) => [
          <path class="reference" d={`M${x(from)} ${y(from)}L${x(1)} ${y(1)}`} />,
          drawn.map((rule) => point(x, y, rule)),
        ]}
      </Plot>
      <figcaption class="legend">
        On the dashed line the truth follows a rule as often as the model does.
        {drawn.length < rules.length &&
          ` ${formatCount(drawn.length)} of ${formatCount(rules.length)} rules are drawn.`}
      </figcaption>
    </figure>
  );
}

function CoveredBins({ bins }: Pick<RuleTarget, 'bins'>): VNode {
  const { shown, pager } = usePage(bins, 10, 'targets');
  return (
    <>
      <table class="table" aria-label="Predictions that rules cover">
        <thead>
          <tr>
            <th scope="col">Prediction</th>
            <th scope="col" class="figure">
              Rows
            </th>
            <th scope="col" colSpan={2}>
              Covered by rules
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ label, predictedRows, coveredRows }) => {
            const share = predictedRows === 0 ? null : coveredRows / predictedRows;
            return (
              <tr>
                <td>{label}</td>
                <td class="figure">{formatCount(predictedRows)}</td>
                <td class="bar-cell">
                  <Bar value={share} domain={[0, 1]} kind="cool" />
                </td>
                <td class="figure">{share === null ? 'undefined' : formatShare(share)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {pager}
    </>
  );
}

export function TargetCoverage({ rules: { target, rules, roles } }: { rules: Rules }): VNode {
  const { histogram, bins } = target;
  const ruled = new Set(rules.map(({ bin }) => bin));
  const ranges = (x: Scale, y: Scale): (VNode | null)[] =>
    bins.map(({ consequent }, bin) => {
      if ('in' in consequent || !ruled.has(bin)) return null;
      const [[low, high], [floor, top]] = [x.domain(), y.range()];
      const [left, right] = [Math.max(low, consequent.gt ?? low), Math.min(high, consequent.le ?? high)].map(x);
      return <rect class="band" x={left + 1} width={Math.max(0, right - left - 2)} y={top} height={floor - top} />;
    });
  return (
    <div class="stack">
      {histogram && (
        <Histogram
          title={roles.truth ?? roles.prediction ?? 'Target'}
          edges={histogram.edges}
          filled={{ name: 'predictions', counts: histogram.prediction, kind: 'cool' }}
          outlined={histogram.truth ? { name: 'truth', counts: histogram.truth } : undefined}
          backdrop={ranges}
          legend={
            <span class="legend-item">
              <Swatch shape="square" kind="band" /> ranges that rules predict
            </span>
          }
        />
      )}
      <CoveredBins bins={bins} />
    </div>
  );
}
