import type { Tally } from '../../outcomes/estimate';
import type { Candidate, Goal } from '../goal';
import type { SearchSpace } from '../space';

export interface Found extends Tally {
  readonly items: readonly number[];
}

interface Entry extends Found {
  readonly fingerprint: number;
}

export function foundOf(candidate: Candidate): Found {
  const { rows, defined } = candidate;
  return { items: candidate.items(), rows, defined, sum: candidate.sum(), squares: candidate.squares() };
}

const valueOf = ({ defined, sum }: Pick<Tally, 'defined' | 'sum'>): number =>
  defined === 0 ? -Number.MAX_VALUE : sum / defined;

/** Higher value, then more rows, then fewer conditions, then the families' order, then the wider items. */
export function compareFound({ familyEnd }: SearchSpace['items'], left: Found, right: Found): number {
  let order = valueOf(right) - valueOf(left) || right.rows - left.rows || left.items.length - right.items.length;
  for (let index = 0; order === 0 && index < left.items.length; index++)
    order = familyEnd[left.items[index]] - familyEnd[right.items[index]];
  for (let index = 0; order === 0 && index < left.items.length; index++) order = left.items[index] - right.items[index];
  return order;
}

export interface TopSettings {
  readonly count: number;
  readonly minRows: number;
  /** Drops a subgroup from the list, though not its refinements. */
  readonly isRedundant?: (found: Found) => boolean;
}

/** The distinct sets of rows with the highest mean, each in its shortest wording. */
export class TopSubgroups implements Goal {
  readonly leastDefined = 1;
  readonly wantsRedundant: boolean;
  readonly entries: Entry[] = [];
  leastRows: number;
  private readonly byFingerprint = new Map<number, Entry>();
  private leastValue = -Infinity;

  constructor(
    private readonly space: SearchSpace,
    private readonly settings: TopSettings,
  ) {
    this.leastRows = settings.minRows;
    this.wantsRedundant = settings.isRedundant !== undefined;
  }

  admits(defined: number, sum: number): boolean {
    return sum >= this.leastValue * defined;
  }

  offer(candidate: Candidate): boolean {
    const last = this.entries.at(this.settings.count - 1);
    if (last) {
      const gap = candidate.sum() / candidate.defined - valueOf(last);
      if (gap < 0 || (gap === 0 && candidate.rows < last.rows)) return true;
    }
    const found = foundOf(candidate);
    if (!this.settings.isRedundant?.(found)) this.add({ ...found, fingerprint: candidate.fingerprint() });
    return true;
  }

  add(entry: Entry): void {
    const { entries, byFingerprint } = this;
    const twin = byFingerprint.get(entry.fingerprint);
    if (twin && compareFound(this.space.items, twin, entry) <= 0) return;
    if (twin) entries.splice(this.placeOf(twin), 1);
    entries.splice(this.placeOf(entry), 0, entry);
    byFingerprint.set(entry.fingerprint, entry);
    for (const dropped of entries.splice(this.settings.count)) byFingerprint.delete(dropped.fingerprint);

    const last = entries.at(this.settings.count - 1);
    if (!last) return;
    // A little low, so that rounding cannot lose a tie.
    this.leastValue = valueOf(last) - 1e-12 * Math.abs(valueOf(last));
    // Once the list holds only the highest value there is, nothing but more rows can enter it.
    if (valueOf(last) >= this.space.ceilings[0]) this.leastRows = last.rows;
  }

  private placeOf(entry: Entry): number {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareFound(this.space.items, this.entries[middle], entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
