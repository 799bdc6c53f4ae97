import type { PredictStep, Rows } from './predict-steps';

/** A variable's content from one assignment to the next. */
export interface Binding {
  name: string;
  /** The place of its step. */
  at: number;
  value?: Rows;
  /** What `value.source` held at that time. */
  from?: Binding;
  /** What the variable held until then. */
  replaces?: Binding;
  /** The variables that a split gave the same rows. */
  part?: string[];
  /** For one of those: what was split, and what its source held at that time. */
  splitFrom?: { rows: Rows; from?: Binding };
  /** It is still the object that it `replaces`, fitted anew. */
  isFit?: true;
  /** It holds what some model predicted. */
  isPredicted?: boolean;
}

export const lineageOf = (binding?: Binding): Binding[] => {
  const lineage: Binding[] = [];
  for (let each = binding; each; each = each.from) lineage.push(each);
  return lineage;
};

/** What the variables hold once some steps have run. */
export class Bindings {
  private readonly byName = new Map<string, Binding>();

  constructor(steps: readonly PredictStep[]) {
    steps.forEach((step, at) => {
      const bind = (name: string, more: Partial<Binding>): void =>
        void this.byName.set(name, { name, at, replaces: this.get(name), ...more });
      if (step.kind === 'split') {
        const wholes = step.sources.map((rows) => ({ rows, from: this.get(rows.source) }));
        for (const part of step.parts) part.forEach((name, place) => bind(name, { part, splitFrom: wholes[place] }));
      }
      if (step.kind !== 'bind') return;
      const { name, value, isFit } = step;
      bind(name, { value, isFit, from: this.get(value?.source), isPredicted: value && this.isPredicted(value) });
    });
  }

  get(name: string | undefined): Binding | undefined {
    return name === undefined ? undefined : this.byName.get(name);
  }

  isPredicted({ carries }: Pick<Rows, 'carries'>): boolean {
    return carries.some(({ code }) => code.endsWith(')') || this.get(code)?.isPredicted);
  }

  partOf(name: string | undefined): string[] | undefined {
    return lineageOf(this.get(name)).at(-1)?.part;
  }

  /** The input, and then each earlier form of it that can still be named. */
  formsOf(input: Rows): Rows[] {
    const forms = [input];
    for (let rows = input; ; forms.push(rows)) {
      const { value, from } = this.get(rows.code) ?? {};
      const earlier = rows.plain ?? (from && from === this.get(from.name) ? value?.plain : undefined);
      if (!earlier) return forms;
      rows = earlier;
    }
  }
}
