import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** The columns `[from, to)` that are in view, and one more on each side. `widths` may be in any one unit. */
export function useColumnWindow(
  scroller: RefObject<HTMLElement | null>,
  widths: readonly number[],
): [from: number, to: number] {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const measure = (): void => {
      const { scrollLeft, clientWidth, scrollWidth } = element;
      const unit = scrollWidth / widths.reduce((sum, width) => sum + width, 0);
      let edge = 0;
      const rightEdges = widths.map((width) => (edge += width * unit));
      setFrom(Math.max(0, rightEdges.filter((right) => right < scrollLeft).length - 1));
      setTo(rightEdges.filter((right) => right < scrollLeft + clientWidth).length + 2);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [widths.join()]);
  return [from, to];
}
