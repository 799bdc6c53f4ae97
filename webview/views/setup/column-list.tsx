import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Provenance } from '../../../src/model/audit';
import { hasCode } from '../../../src/model/message';
import { formatCount } from '../../../src/present/numbers';
import { say } from '../../../src/present/say';
import { LinkButton } from '../../controls/button';
import { Checkbox, SearchField } from '../../controls/fields';
import { usePage } from '../../controls/pager';
import { Section } from '../../controls/section';
import { matchesSearch } from '../../state/figures';
import { usePanel } from '../../state/panel-context';

const columnsPerPage = 25;

/** Null removes a setting, which keeps empty lists out of `blindspot.json`. */
function withMembers(list: readonly string[] = [], names: readonly string[], areMembers: boolean): string[] | null {
  const changed = [...list.filter((name) => !names.includes(name)), ...(areMembers ? names : [])];
  return changed.length > 0 ? changed : null;
}

export function ColumnList({ result: { roles, columns, notices } }: { result: Provenance }): VNode {
  const { state, isLive, voice, changeSettings } = usePanel();
  const { settings } = state;
  const [search, setSearch] = useState('');
  const reasons = new Map(roles.excluded.map(({ column, reason }) => [column, reason]));
  const summaries = new Map(columns.map((column, position) => [column.name, { ...column, position }]));
  const sourcesOf = (name: string): string[] =>
    roles.regrouped?.find(({ feature }) => feature === name)?.sources ?? [name];
  const isIgnored = (name: string): boolean => sourcesOf(name).some((source) => settings.ignore?.includes(source));
  // What was set aside for the user comes first. Their own ticks move nothing, so a row stays under the pointer.
  const rank = (name: string): number =>
    ((reasons.has(name) && !isIgnored(name) && !settings.columns) || settings.include?.includes(name)
      ? -columns.length
      : 0) + (summaries.get(sourcesOf(name)[0])?.position ?? 0);
  const names = [...new Set([...roles.features, ...reasons.keys()])];
  const listed = names.filter((name) => matchesSearch(name, search)).map((name) => ({ name, rank: rank(name) }));
  const { shown, pager } = usePage(
    listed.sort((left, right) => left.rank - right.rank),
    columnsPerPage,
    'columns',
    search,
  );

  // By the settings first, so that a tick stays while the audit runs again.
  const isUsed = (name: string): boolean =>
    !isIgnored(name) && (!reasons.has(name) || (settings.include?.includes(name) ?? false));
  const setUsed = (name: string, isWanted: boolean): void => {
    const sources = sourcesOf(name);
    const ignore = withMembers(settings.ignore, sources, false);
    if (settings.columns) changeSettings({ ignore, columns: withMembers(settings.columns, sources, isWanted) });
    else if (isWanted && isIgnored(name)) changeSettings({ ignore });
    else if (isWanted || settings.include?.includes(name))
      changeSettings({ include: withMembers(settings.include, sources, isWanted) });
    else changeSettings({ ignore: withMembers(settings.ignore, sources, true) });
  };
  const remarkOn = (name: string): string => {
    const reason = reasons.get(name);
    if (reason !== undefined) return `set aside: ${say(reason, voice)}`;
    if (sourcesOf(name)[0] !== name) return `read from ${sourcesOf(name).length} one-hot columns`;
    if (settings.categorical?.includes(name)) return 'category';
    return summaries.get(name)?.shownAs ?? summaries.get(name)?.kind ?? '';
  };
  const countedDates = notices.flatMap((notice) => (hasCode(notice, 'countedDates') ? notice.params[0] : []));
  /** The other ways to read a column. Each puts it on an option's list, or takes it off. */
  const readingsOf = (name: string): VNode[] => {
    const toggle = (option: 'categorical' | 'numeric', on: string, off: string): VNode => {
      const isListed = settings[option]?.includes(name) ?? false;
      return (
        <LinkButton onClick={() => changeSettings({ [option]: withMembers(settings[option], [name], !isListed) })}>
          read as {isListed ? off : on}
        </LinkButton>
      );
    };
    const mayBeDates = countedDates.includes(name) || settings.numeric?.includes(name);
    const mayBeCategories =
      settings.categorical?.includes(name) ||
      (summaries.get(name)?.kind === 'number' && !summaries.get(name)?.shownAs && !reasons.has(name));
    return [
      ...(mayBeDates ? [toggle('numeric', 'numbers', 'dates')] : []),
      ...(mayBeCategories ? [toggle('categorical', 'categories', 'numbers')] : []),
    ];
  };
  return (
    <Section
      id="features"
      title="Features"
      aside={`${formatCount(roles.features.length)} used, ${formatCount(reasons.size)} set aside`}
    >
      {names.length > columnsPerPage && <SearchField label="Search columns" value={search} onChange={setSearch} />}
      <table class="table columns" aria-label="Features">
        <tbody>
          {shown.map(({ name }) => (
            <tr key={name}>
              <td>
                {isLive ? (
                  <Checkbox isChecked={isUsed(name)} onChange={(isChecked) => setUsed(name, isChecked)}>
                    {name}
                  </Checkbox>
                ) : (
                  name
                )}
              </td>
              <td class="note">
                {remarkOn(name)}
                {isLive && readingsOf(name).map((reading) => <> · {reading}</>)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </Section>
  );
}
