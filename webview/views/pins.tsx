import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { harmOf } from '../../src/model/metric';
import { pinPasses, type PinResult } from '../../src/model/project';
import { formatRows } from '../../src/present/numbers';
import { formatLimit, formatPinned, pinName } from '../../src/present/review-blocks';
import { isLimitWaived, pinTrouble, pinVerdicts } from '../../src/present/verdicts';
import { moveAmongItems } from '../controls/arrow-keys';
import { IconButton } from '../controls/button';
import { NumberField } from '../controls/fields';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { SubgroupLink, Wording } from './subgroup-link';

function Limit({ result }: { result: PinResult }): VNode {
  const { isLive, act } = usePanel();
  if (!isLive) return <>{formatLimit(result)}</>;
  const metric = result.verdict === 'unjudged' ? undefined : result.metric;
  const isShare = metric?.unit === 'share';
  return (
    <>
      <NumberField
        label={`Limit of ${pinName(result)}`}
        value={result.pin.limit}
        placeholder="none"
        isPercent={isShare}
        expects={isShare ? 'a share, such as 15%' : 'a number'}
        accepts={(limit) => !isShare || (limit >= 0 && limit <= 1)}
        onChange={(limit) => act((host) => host.limitPin(result.pin, limit))}
      />
      {metric && <small class="note">{harmOf(1, metric) > 0 ? 'at most' : 'at least'}</small>}
    </>
  );
}

function PinRow({ result, hasLimit }: { result: PinResult; hasLimit: boolean }): VNode {
  const { isLive, act, voice } = usePanel();
  const { pin, verdict } = result;
  const judged = result.verdict === 'unjudged' ? undefined : result;
  const remarks = [pin.name, judged?.metric.title ?? pin.metric, judged && formatRows(judged.measured.rows)];
  return (
    <tr>
      <td>
        {judged ? <SubgroupLink conditions={pin.conditions} /> : <Wording conditions={pin.conditions} />}
        <div class="note">
          {remarks.filter(Boolean).join(' · ')}{' '}
          {verdict !== 'watched' && (
            <span class={`tag ${pinPasses(result) ? '' : 'attention'}`}>{pinVerdicts[verdict]}</span>
          )}
        </div>
        {!pinPasses(result) && (verdict !== 'past-limit' || judged?.filled !== undefined) && (
          <div class="note">{pinTrouble(result, voice)}</div>
        )}
      </td>
      <td class="figure">{judged && <b>{formatPinned(judged)}</b>}</td>
      {hasLimit && (
        <td class="figure limit">
          <Limit result={result} />
        </td>
      )}
      <td class="figure">
        {isLive && (
          <IconButton icon="close" label={`Unpin ${pinName(result)}`} onClick={() => act((host) => host.unpin(pin))} />
        )}
      </td>
    </tr>
  );
}

export function Pins({ audit: { pins = [] } }: { audit: Audit }): VNode | null {
  // A report has no scopes, though it may have been made inside one.
  const isInside = usePanel().state.scopes.length > 0 || pins.some(isLimitWaived);
  if (pins.length === 0) return null;
  return (
    <Section id="pins" title="Pinned" aside={String(pins.length)}>
      {isInside && (
        <p class="note">On their rows inside this subgroup. Limits are about all rows, and are shown there.</p>
      )}
      <table class="table" onKeyDown={moveAmongItems}>
        <thead>
          <tr>
            <th scope="col">Subgroup</th>
            <th scope="col" class="figure">
              Value
            </th>
            {!isInside && (
              <th scope="col" class="figure">
                Limit
              </th>
            )}
            <td />
          </tr>
        </thead>
        <tbody>
          {pins.map((result, index) => (
            <PinRow key={`${index} of ${pins.length}`} result={result} hasLimit={!isInside} />
          ))}
        </tbody>
      </table>
    </Section>
  );
}
