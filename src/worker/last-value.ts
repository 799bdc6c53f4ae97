/** Keeps the value that was made for the most recent key. */
export class LastValue<Value> {
  private entry?: { key: string; value: Value };

  async get(keyParts: unknown, make: () => Value | Promise<Value>): Promise<Value> {
    const key = JSON.stringify(keyParts);
    if (this.entry?.key !== key) {
      // Before making the next, so that two tables are never held at once.
      this.clear();
      this.entry = { key, value: await make() };
    }
    return this.entry.value;
  }

  clear(): void {
    this.entry = undefined;
  }
}
