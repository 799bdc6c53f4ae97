/** Gives pairs of 32-bit keys the numbers 0, 1, 2… A `Map` would need a string for each, at several times the cost. */
export class Numbering {
  size = 0;
  /** Open addressing, in threes: both keys, and the number plus one. */
  private slots = new Int32Array(3 * 1024);
  private mask = 1023;

  /** The pair's number, which is `size - 1` if it is new. */
  add(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    const { slots } = this;
    if (slots[slot + 2] !== 0) return slots[slot + 2] - 1;
    slots[slot] = first;
    slots[slot + 1] = second;
    slots[slot + 2] = ++this.size;
    if (2 * this.size > this.mask) this.grow();
    return this.size - 1;
  }

  /** -1 for a pair that has none. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second) + 2] - 1;
  }

  private slotOf(first: number, second: number): number {
    const { slots, mask } = this;
    let place = mixed(first, second) & mask;
    while (slots[3 * place + 2] !== 0 && (slots[3 * place] !== first || slots[3 * place + 1] !== second))
      place = (place + 1) & mask;
    return 3 * place;
  }

  private grow(): void {
    const full = this.slots;
    [this.slots, this.mask] = [new Int32Array(2 * full.length), 2 * this.mask + 1];
    for (let slot = 0; slot < full.length; slot += 3)
      if (full[slot + 2] !== 0) this.slots.set(full.subarray(slot, slot + 3), this.slotOf(full[slot], full[slot + 1]));
  }
}

export function mixed(first: number, second: number): number {
  const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return hash ^ (hash >>> 15);
}
