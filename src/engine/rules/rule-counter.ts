import { countBoth, intersect } from '../search/kernel/kernel';
import { buildSpace, momentsOfBoth, type ItemTree, type SearchSpace } from '../search/space';
import { valuesAt } from '../table/take-rows';
import type { Tally } from '../table/tally';
import type { BinnedColumn, BinnedTarget } from './binned-target';
import { flatTree } from './items';
import type { MinedRule } from './rule-index';

/** A rule's rows, and how many of them lie in its bin by the prediction, by the truth and by both. */
export interface BinCounts {
  readonly rows: number;
  readonly predicted: number;
  readonly actual: number;
  readonly both: number;
}

export interface CounterSource {
  readonly trees: readonly ItemTree[];
  readonly target: BinnedTarget;
  /** The bins that will be asked for. */
  readonly bins: readonly number[];
}

/** Counts rules on some rows of the table. It holds the kernel's memory, so it is valid until another space is built. */
export class RuleCounter {
  readonly space: SearchSpace;
  private readonly firstBinItem: number;
  private readonly placeOfBin: ReadonlyMap<number, number>;
  private readonly hasTruth: boolean;

  /** `values`, by row of the table, are what `moments` adds up. */
  constructor({ trees, target, bins }: CounterSource, rows: Uint32Array, values?: Float64Array) {
    const treeOf = (family: string, side: BinnedColumn): ItemTree =>
      flatTree(family, side.binOfRow, target.bins.length, bins);
    const sides = [treeOf('\0prediction', target.predicted), treeOf('\0truth', target.truth ?? target.predicted)];
    this.firstBinItem = trees.reduce((total, tree) => total + tree.parents.length, 0);
    this.placeOfBin = new Map(bins.map((bin, place) => [bin, place]));
    this.hasTruth = target.truth !== undefined;
    const outcomes = values ? valuesAt(values, rows) : new Float64Array(rows.length);
    this.space = buildSpace([...trees, ...sides], { rows, values: outcomes });
  }

  get everyRow(): number {
    return this.addressOf(this.space.items.count);
  }

  /** One of two bitsets that are the caller's to write. */
  spare(index: 0 | 1): number {
    return this.space.scratchAddress + (index + 1) * this.space.stride;
  }

  predictedIn(bin: number): number {
    return this.addressOf(this.firstBinItem + (this.placeOfBin.get(bin) ?? NaN));
  }

  actualIn(bin: number): number {
    return this.predictedIn(bin) + this.placeOfBin.size * this.space.stride;
  }

  /** The bitset of the rows that meet every item. It holds until the next call of this or of `counts`. */
  select(items: readonly number[]): number {
    const { scratchAddress, stride } = this.space;
    let bits = this.addressOf(items[0]);
    for (let index = 1; index < items.length; index++) {
      intersect(bits, this.addressOf(items[index]), stride, scratchAddress);
      bits = scratchAddress;
    }
    return bits;
  }

  shared(left: number, right: number): number {
    return countBoth(left, right, this.space.stride);
  }

  moments(left: number, right = left): Tally {
    const [sum, squares] = momentsOfBoth(this.space, left, right);
    const defined = countBoth(left, right, this.space.ceilings.length * 8);
    return { rows: this.shared(left, right), defined, sum, squares };
  }

  counts({ items, bin }: Pick<MinedRule, 'items' | 'bin'>): BinCounts {
    const { scratchAddress, stride } = this.space;
    const bits = this.select(items);
    const [rows, predicted] = [this.shared(bits, bits), this.shared(bits, this.predictedIn(bin))];
    if (!this.hasTruth) return { rows, predicted, actual: 0, both: 0 };
    intersect(bits, this.actualIn(bin), stride, scratchAddress);
    const actual = this.shared(scratchAddress, scratchAddress);
    return { rows, predicted, actual, both: this.shared(scratchAddress, this.predictedIn(bin)) };
  }

  private addressOf(item: number): number {
    return this.space.itemsAddress + item * this.space.stride;
  }
}
