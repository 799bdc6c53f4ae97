import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Audit } from '../../../src/model/audit';
import { isTerm, type Condition } from '../../../src/model/condition';
import type { RowPage } from '../../../src/model/explanation';
import { formatCell, formatCount, formatNumber } from '../../../src/present/numbers';
import { asControl, sayFailure } from '../../../src/present/say';
import { usePage } from '../../controls/pager';
import { largestSize } from '../../state/figures';
import { usePanel } from '../../state/panel-context';
import { conditionsKey } from '../../state/terms';
import { auditKey, useRemote } from '../../state/use-remote';
import { Loaded } from '../placeholder';
import { MarkedText } from './marked-text';
import { useColumnWindow } from './use-column-window';
import { rowHeight, useRowWindow } from './use-row-window';

const rowsInView = 14;
const columnsAtOnce = 30;
/** In pixels, so that the last row is never under the horizontal scrollbar. */
const scrollbarRoom = 12;
/** In characters, as are the columns' widths. */
const cellPadding = 2.5;
const [outcomeWidth, cellWidth, textWidth] = [9, 28, 56];
/** A page holds about this many cells, so that a wide table's pages stay quick to send. */
const cellsPerPage = 4000;

interface GridProps {
  firstPage: RowPage;
  /** Absent in a report, which holds one page. */
  load?(offset: number): Promise<RowPage>;
  conditions: Condition[];
  audit: Audit;
  /** Given while the user waits to be taken to the rows. */
  onReached?(): void;
}

/** Truth and prediction, then the columns of the conditions, then the others. */
function columnOrder({ firstPage: { columns }, conditions, audit: { roles } }: GridProps): number[] {
  const leading = [roles.truth, roles.prediction, roles.score, roles.baseline, roles.outcome];
  const rank = (index: number): number =>
    leading.includes(columns[index]) ? 0 : conditions.some(({ column }) => column === columns[index]) ? 1 : 2;
  return [...columns.keys()].sort((left, right) => rank(left) - rank(right));
}

function Grid(props: GridProps): VNode {
  const { firstPage, load, audit, conditions, onReached } = props;
  const pageSize = firstPage.rows.length;
  const total = load ? firstPage.total : pageSize;
  const visible = Math.min(total, rowsInView);
  const { first, travel, scroller } = useRowWindow(total, visible);
  useEffect(() => {
    if (!onReached) return;
    scroller.ref.current?.closest('section')?.scrollIntoView();
    scroller.ref.current?.focus({ preventScroll: true });
    onReached();
  }, [onReached]);
  const order = useMemo(() => columnOrder(props), [firstPage]);
  const { shown: columns, pager } = usePage(order, columnsAtOnce, 'columns');
  const numeric = useMemo(
    () => new Set(audit.columns.filter(({ kind }) => kind === 'number').map(({ name }) => name)),
    [firstPage],
  );
  const shownOf = (cell: string, column: number): string =>
    numeric.has(firstPage.columns[column]) ? formatCell(cell) : cell;
  const widths = useMemo(
    () =>
      firstPage.columns.map((name, column) =>
        Math.min(
          conditions.some((own) => isTerm(own) && own.column === name) ? textWidth : cellWidth,
          largestSize([
            name.length,
            ...firstPage.rows.map(({ cells }) => shownOf(cells[column] ?? 'missing', column).length),
          ]),
        ),
      ),
    [firstPage],
  );

  // The pages in view come first, then the one on either side.
  const pages = useRef(new Map([[0, firstPage]])).current;
  const [top, bottom] = [first, first + visible - 1].map((row) => Math.floor(row / pageSize));
  const wanted = [top, bottom, bottom + 1, top - 1].find(
    (page) => page >= 0 && page * pageSize < total && !pages.has(page),
  );
  const { failure } = useRemote(String(wanted), async () => {
    if (wanted !== undefined && load) pages.set(wanted, await load(wanted * pageSize));
  });
  useEffect(() => pages.forEach((_, page) => Math.abs(page - top) > 10 && pages.delete(page)), [top]);

  // Cells out of view are left empty, since laying out their text is most of a frame's cost.
  const numberWidth = String(audit.rows).length + 1;
  const [from, to] = useColumnWindow(
    scroller.ref,
    [numberWidth, ...columns.map((column) => widths[column]), outcomeWidth].map((width) => width + cellPadding),
  );
  const alignOf = (column: number): string => (numeric.has(firstPage.columns[column]) ? 'figure' : '');
  const rowAt = (index: number): RowPage['rows'][number] | undefined =>
    pages.get(Math.floor(index / pageSize))?.rows[index % pageSize];
  // The texts of one row are shown in full: the one that was clicked, or else the first in view.
  const [picked, setPicked] = useState(0);
  const opened = picked >= first && picked < first + visible ? picked : first;
  const longColumns = useMemo(
    () => order.filter((column) => firstPage.rows.some(({ cells }) => (cells[column]?.length ?? 0) > textWidth)),
    [firstPage],
  );
  const line = (index: number): VNode => {
    const row = rowAt(index);
    return (
      <tr
        aria-rowindex={index + 2}
        class={index === opened && longColumns.length > 0 ? 'opened' : ''}
        onClick={() => setPicked(index)}
      >
        <td class="figure note">{row ? row.row : '…'}</td>
        {columns.map((column, place) => {
          const cell = place + 1 >= from && place + 1 < to ? row?.cells[column] : undefined;
          const shown = cell && shownOf(cell, column);
          // Clipping every cell would double the cost of a frame. Characters past ASCII may be twice as wide.
          const isCut = cell && (shown !== cell || cell.length > widths[column] || /[^ -~]/.test(cell));
          return (
            <td class={`${alignOf(column)} ${cell === null ? 'missing' : ''}`} title={isCut ? cell : undefined}>
              {cell === null
                ? 'missing'
                : shown && (
                    <MarkedText text={shown} column={firstPage.columns[column]} conditions={conditions} isLine />
                  )}
            </td>
          );
        })}
        <td class="figure">{row && (row.outcome === null ? 'undefined' : formatNumber(row.outcome))}</td>
      </tr>
    );
  };
  const height = (visible + 1) * rowHeight + scrollbarRoom;
  const widthOf = (characters: number): { width: string } => ({ width: `${characters + cellPadding}ch` });
  return (
    <>
      <div
        class="rows"
        role="group"
        aria-label="Rows, worst first"
        tabIndex={0}
        {...scroller}
        style={{ height: `${height}px` }}
      >
        <div style={{ height: `${travel === 0 ? 0 : height + travel}px` }}>
          <table aria-rowcount={total + 1}>
            <thead>
              <tr aria-rowindex={1}>
                <th scope="col" class="figure" title="The row's number in the file" style={widthOf(numberWidth)}>
                  row
                </th>
                {columns.map((column) => (
                  <th
                    scope="col"
                    class={alignOf(column)}
                    title={firstPage.columns[column]}
                    style={widthOf(widths[column])}
                  >
                    {firstPage.columns[column]}
                  </th>
                ))}
                <th
                  scope="col"
                  class="figure"
                  title={`What the row counts towards: ${audit.metric.title}`}
                  style={widthOf(outcomeWidth)}
                >
                  counts as
                </th>
              </tr>
            </thead>
            <tbody>{Array.from({ length: visible }, (_, offset) => line(first + offset))}</tbody>
          </table>
        </div>
      </div>
      <div class="toolbar spread">
        <span class="note" role="status">
          {(failure && sayFailure(failure, asControl)) ??
            `${formatCount(first + 1)}–${formatCount(first + visible)} of ${formatCount(total)} rows`}
          {total < firstPage.total && ' in this report'}
        </span>
        {pager}
      </div>
      {longColumns.length > 0 && (
        <dl class="row-texts" aria-label={`Texts of row ${rowAt(opened)?.row ?? ''}`}>
          {longColumns.map((column) => (
            <>
              <dt>{firstPage.columns[column]}</dt>
              <dd>
                <MarkedText
                  text={rowAt(opened)?.cells[column] ?? ''}
                  column={firstPage.columns[column]}
                  conditions={conditions}
                />
              </dd>
            </>
          ))}
        </dl>
      )}
    </>
  );
}

export function RowsGrid({
  conditions,
  audit,
  embedded,
  onReached,
}: Pick<GridProps, 'conditions' | 'audit' | 'onReached'> & { embedded?: RowPage }): VNode {
  const { host } = usePanel().connection;
  const limit = Math.max(rowsInView, Math.min(200, Math.floor(cellsPerPage / audit.columns.length)));
  const load = host && ((offset: number) => host.rows(conditions, { offset, limit }));
  const key = auditKey(audit) + conditionsKey(conditions);
  // The loader travels with its first page, so that a grid never mixes the rows of two subgroups.
  const remote = useRemote(key, async () => ({ key, load, conditions, firstPage: embedded ?? (await load?.(0)) }));
  return (
    <Loaded remote={remote}>
      {({ firstPage, ...source }) =>
        firstPage?.rows.length ? (
          <Grid
            key={source.key}
            load={source.load}
            conditions={source.conditions}
            firstPage={firstPage}
            audit={audit}
            onReached={onReached}
          />
        ) : (
          <p class="note">No rows.</p>
        )
      }
    </Loaded>
  );
}
