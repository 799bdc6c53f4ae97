import type { Written } from '../../model/input';
import { formatClock } from '../../model/times';
import { formatOf, offsetOf } from './dates';
import type { Notation } from './notation';

const sampleStep = 256;

/** What a column's texts show of how it is written, beyond its notation. */
export class Habits {
  private hasPercent = false;
  private isBare = true;
  private noted = 0;
  private first: { length: number; offset: number; suffix: string } | undefined;
  private hasOffsets = false;
  private readonly formats = new Set<string>();

  constructor(private readonly notation: Notation) {}

  /** Takes the text of a value, and gives its offset from UTC in minutes, or else 0. */
  note(text: string): number {
    const { kind, shownAs, written } = this.notation;
    if (written?.decimal) {
      this.hasPercent ||= text.includes('%');
      this.isBare &&= (written.decimal === 'comma' ? /^-?\d+(,\d+)?$/ : /^-?\d+(\.\d+)?$/).test(text);
    }
    const isSampled = ++this.noted < sampleStep || this.noted % sampleStep === 0;
    if (
      isSampled &&
      (shownAs === 'time' || (kind === 'date' && /(?!utc|gmt)\b[a-z]{2}|\d(?!utc|gmt)[a-z]{2}/i.test(text)))
    )
      this.formats.add(formatOf(text, written?.dateOrder));
    if (kind !== 'date') return 0;
    const { first } = this;
    // Nearly every date ends as the first does.
    if (text.length === first?.length && text.endsWith(first.suffix)) return first.offset || 0;
    const offset = offsetOf(text);
    if (first) this.hasOffsets ||= !Object.is(offset, first.offset);
    else
      this.first = {
        length: text.length,
        offset,
        suffix: Number.isNaN(offset) ? '' : text.slice(text.endsWith('Z') ? -1 : -6),
      };
    return offset || 0;
  }

  get written(): Written {
    const { written } = this.notation;
    // "May" is short and long at once, and %B sorts first.
    const format = [...this.formats].sort((a, b) => b.length - a.length || (a < b ? -1 : 1)).at(0);
    const offset = this.first?.offset ?? NaN;
    const zone = this.hasOffsets ? 'mixed' : !Number.isNaN(offset) && formatOffset(offset);
    return {
      ...written,
      ...(this.hasPercent && { percent: true }),
      ...(written?.decimal && this.isBare && { bare: true }),
      ...(format && { format }),
      ...(zone && { zone }),
    };
  }
}

export const formatOffset = (minutes: number): string =>
  `${minutes < 0 ? '-' : '+'}${formatClock(Math.abs(minutes) * 60).slice(0, 5)}`;
