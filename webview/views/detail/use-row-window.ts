import type { HTMLAttributes, RefObject } from 'preact';
import { useRef, useState } from 'preact/hooks';

export const rowHeight = 22;
/** Browsers cap an element's height, at about 16 million pixels on a dense screen. */
const mostTravel = 8_000_000;

interface RowWindow {
  first: number;
  /** How far the scroller can scroll, in pixels. */
  travel: number;
  scroller: { ref: RefObject<HTMLDivElement | null> } & Pick<
    HTMLAttributes<HTMLDivElement>,
    'onScroll' | 'onWheel' | 'onKeyDown'
  >;
}

/**
 * Which of `total` rows are in view. Past the height cap a pixel of the scrollbar stands for more than a pixel of rows,
 * so the wheel and the keys move the window directly, and every row can still be reached.
 */
export function useRowWindow(total: number, visible: number): RowWindow {
  const element = useRef<HTMLDivElement>(null);
  const [position, setPosition] = useState(0);
  const ownScrollTop = useRef(0);
  const last = Math.max(0, total - visible);
  const travel = Math.min(mostTravel, last * rowHeight);

  const moveTo = (wanted: number, event: Event): void => {
    const next = Math.max(0, Math.min(last, wanted));
    if (next === position || !element.current) return;
    event.preventDefault();
    setPosition(next);
    element.current.scrollTop = (next / last) * travel;
    ownScrollTop.current = element.current.scrollTop;
  };
  return {
    first: Math.min(last, Math.round(position)),
    travel,
    scroller: {
      ref: element,
      onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) {
        if (scrollTop === ownScrollTop.current) return;
        ownScrollTop.current = scrollTop;
        const end = scrollHeight - clientHeight;
        setPosition(scrollTop >= end - 1 ? last : (scrollTop / end) * last);
      },
      onWheel(event) {
        const isVertical = Math.abs(event.deltaY) > Math.abs(event.deltaX) && !event.shiftKey;
        if (isVertical && travel === mostTravel) moveTo(position + event.deltaY / rowHeight, event);
      },
      onKeyDown(event) {
        const step = { ArrowDown: 1, ArrowUp: -1, PageDown: visible, PageUp: -visible, Home: -total, End: total }[
          event.key
        ];
        if (step !== undefined) moveTo(position + step, event);
      },
    },
  };
}
