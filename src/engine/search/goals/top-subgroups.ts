import { bisector } from 'd3-array';
import { meanOf, type Tally } from '../../table/tally';
import type { Candidate } from '../goal';
import type { SharedGoal } from '../shared-walk';
import { tallyItems, type SearchSpace } from '../space';

export interface ItemSet extends Tally {
  readonly items: readonly number[];
}

interface Entry extends ItemSet {
  readonly fingerprint: number;
}

export function itemSetOf(candidate: Candidate): ItemSet {
  const { rows, defined } = candidate;
  return { items: candidate.items(), rows, defined, sum: candidate.sum(), squares: candidate.squares() };
}

const valueOf = (tally: Tally): number => meanOf(tally) ?? -Number.MAX_VALUE;

/** Higher value, then more rows, then fewer conditions, then the families' order, then the wider items. */
export function compareItemSets({ familyEnd }: SearchSpace['items'], left: ItemSet, right: ItemSet): number {
  let order = valueOf(right) - valueOf(left) || right.rows - left.rows || left.items.length - right.items.length;
  for (let index = 0; order === 0 && index < left.items.length; index++)
    order = familyEnd[left.items[index]] - familyEnd[right.items[index]];
  for (let index = 0; order === 0 && index < left.items.length; index++) order = left.items[index] - right.items[index];
  return order;
}

export interface TopSettings {
  readonly count: number;
  readonly minRows: number;
  /** The epsilon of `isRedundant`. Such a subgroup is not listed, though its refinements may be. */
  readonly redundancy?: number;
}

/** Whether leaving out one of its conditions moves the subgroup's mean by at most epsilon. */
export function isRedundant(
  space: SearchSpace,
  { items, sum, defined }: ItemSet,
  epsilon: number | undefined,
): boolean {
  if (epsilon === undefined) return false;
  return items.some((_, position) => {
    const wider = tallyItems(space, items.toSpliced(position, 1));
    return !(Math.abs(wider.sum / wider.defined - sum / defined) > epsilon);
  });
}

/** The distinct sets of rows with the highest mean, each in its shortest wording. */
export class TopSubgroups implements SharedGoal<Entry> {
  readonly leastDefined = 1;
  readonly wantsRedundant: boolean;
  readonly entries: Entry[] = [];
  leastRows: number;
  bar = -Infinity;
  private readonly byFingerprint = new Map<number, Entry>();

  constructor(
    private readonly space: SearchSpace,
    readonly settings: TopSettings,
  ) {
    this.leastRows = settings.minRows;
    this.wantsRedundant = settings.redundancy !== undefined;
  }

  admits(defined: number, sum: number): boolean {
    return sum >= this.bar * defined;
  }

  offer(candidate: Candidate): boolean {
    const last = this.entries.at(this.settings.count - 1);
    if (last) {
      const gap = candidate.sum() / candidate.defined - valueOf(last);
      if (gap < 0 || (gap === 0 && candidate.rows < last.rows)) return true;
    }
    const found = itemSetOf(candidate);
    if (!isRedundant(this.space, found, this.settings.redundancy))
      this.add({ ...found, fingerprint: candidate.fingerprint() });
    return true;
  }

  add(entry: Entry): void {
    const { entries, byFingerprint } = this;
    const twin = byFingerprint.get(entry.fingerprint);
    if (twin && compareItemSets(this.space.items, twin, entry) <= 0) return;
    if (twin) entries.splice(this.placeOf(twin), 1);
    entries.splice(this.placeOf(entry), 0, entry);
    byFingerprint.set(entry.fingerprint, entry);
    for (const dropped of entries.splice(this.settings.count)) byFingerprint.delete(dropped.fingerprint);

    const last = entries.at(this.settings.count - 1);
    if (!last) return;
    // A little low, so that rounding cannot lose a tie.
    this.bar = Math.max(this.bar, valueOf(last) - 1e-12 * Math.abs(valueOf(last)));
    // Once the list holds only the highest value there is, nothing but more rows can enter it.
    if (valueOf(last) >= this.space.ceilings[0]) this.leastRows = last.rows;
  }

  private placeOf(entry: Entry): number {
    return bisector((other: Entry, own: Entry) => compareItemSets(this.space.items, other, own)).left(
      this.entries,
      entry,
    );
  }
}
