import { greatest } from 'd3-array';
import type { Finding } from '../../model/subgroup';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { labelKey } from '../table/labels';
import type { RowSet } from '../table/row-set';
import { setsOf } from '../table/sets';
import { columnNamed } from '../table/table';

/** Of one label on some rows: how many have it, and on how many it is missed or added. */
interface Counts {
  held: number;
  missed: number;
  added: number;
}

/** The label that is missed or added most often beyond its rate on the other rows. */
export function labelMistake({ table, roles }: Dataset, measure: Measure, inside: RowSet): Finding['confusion'] {
  const [truth, output] = [roles.truth, roles.prediction].map((name) => setsOf(columnNamed(table, String(name))));
  const labels = roles.positive === undefined ? (roles.classes ?? []) : [roles.positive];
  const none = (): Counts => ({ held: 0, missed: 0, added: 0 });
  const counts = new Map(labels.map((label) => [labelKey(label), { label, sides: [none(), none()] }]));
  const rows = [0, 0];
  for (let row = 0; row < table.rowCount; row++) {
    const [right, given, side] = [truth.at(row), output.at(row), +inside.has(row)];
    if (!right) continue;
    rows[side]++;
    for (const key of new Set([...right, ...(given ?? [])])) {
      const own = counts.get(key)?.sides[side] ?? none();
      own.held += +right.has(key);
      if (!measure.blames(row)) continue;
      own.missed += +!given?.has(key);
      own.added += +!right.has(key);
    }
  }
  const mistakes = [...counts.values()].flatMap(({ label, sides: [rest, own] }) => [
    { mistake: { truth: label, prediction: null, rows: own.missed, of: own.held }, usual: rest.missed / rest.held },
    {
      mistake: { truth: null, prediction: label, rows: own.added, of: rows[1] - own.held },
      usual: rest.added / (rows[0] - rest.held),
    },
  ]);
  return greatest(
    mistakes.filter(({ mistake }) => mistake.rows > 0),
    ({ mistake, usual }) => mistake.rows - mistake.of * (usual || 0),
  )?.mistake;
}
