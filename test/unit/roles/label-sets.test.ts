import assert from 'node:assert/strict';
import { mainConfusion } from '../../../src/engine/findings/describe';
import { chooseMeasure } from '../../../src/engine/measures/choose-measure';
import { describeConfusion } from '../../../src/present/findings';
import { setOf } from '../../support/tables';
import { asked, assertClose, mean, overall, randomSource, resolve } from './fixtures';

const { cells, uniform, pick, shuffled } = randomSource(3, 600);
const labels = ['billing', 'bug', 'feature', 'login'];
const channel = cells(() => pick(['phone', 'chat', 'mail']));
const truth = cells(() => [...new Set([pick(labels), ...labels.filter(() => uniform() < 0.3)])]);
const predicted = truth.map((own, row) => {
  if (channel[row] === 'phone') return own.filter((label) => label !== 'billing');
  return shuffled(channel[row] === 'mail' && row % 2 === 0 ? [...new Set([...own, 'bug'])] : own);
});
const error = mean(truth.map((own, row) => +(own.length !== predicted[row].length)));
const asList = (set) => JSON.stringify(set);
const tableIn = (spell) => ({ channel, y_true: truth.map(spell), y_pred: predicted.map(spell) });
const count = (holds) => cells(holds).filter(Boolean).length;

describe('sets of labels', () => {
  for (const [form, spell] of Object.entries({
    lists: asList,
    "Python's tuples": (set) => `(${set.map((label) => `'${label}',`).join(' ')})`,
    'joined labels': (set) => set.join('|') || null,
    flags: (set) => asList(labels.map((label) => +set.includes(label))),
  }))
    it(`compares ${form} in any order`, () => {
      const dataset = resolve(tableIn(spell));
      assert.deepEqual([dataset.roles.task, dataset.roles.features], ['multilabel', ['channel']]);
      assertClose(overall(dataset), error);
    });

  it('asks for one label to mine rules about', () => {
    assert.deepEqual(
      asked('positive', () => resolve(tableIn(asList), {}, 'rules')),
      labels,
    );
  });

  it('names the label that is missed or added', () => {
    const dataset = resolve(tableIn(asList));
    const mistakeIn = (wanted) =>
      describeConfusion(
        mainConfusion(dataset, chooseMeasure(dataset, {}).measure, setOf(channel.map((own) => own === wanted))),
      );
    const billed = count((row) => channel[row] === 'phone' && truth[row].includes('billing'));
    assert.equal(mistakeIn('phone'), `Main mistake: billing is missed on all ${billed} rows that have it`);
    const lacksBug = (row) => channel[row] === 'mail' && !truth[row].includes('bug');
    const added = count((row) => lacksBug(row) && row % 2 === 0);
    assert.equal(
      mistakeIn('mail'),
      `Main mistake: bug is added on ${added} of the ${count(lacksBug)} rows that lack it`,
    );
  });

  it('audits one label, and asks for it where a metric needs one', () => {
    const table = tableIn(asList);
    const hasIt = (sets) => count((row) => sets[row].includes('billing'));
    assertClose(overall(resolve(table, { positive: 'Billing' }), 'recall'), hasIt(predicted) / hasIt(truth));
    assert.deepEqual(
      asked('positive', () => overall(resolve(table), 'recall')),
      labels,
    );
    assert.deepEqual(
      asked('positive', () => resolve(table, { positive: 'refund' })),
      labels,
    );
  });

  it('compares two models', () => {
    const table = { ...tableIn(asList), y_pred_old: truth.map((own) => asList(own.toReversed())) };
    assert.deepEqual(resolve(table).roles.otherModels, ['y_pred_old']);
    assertClose(overall(resolve(table, { baseline: 'y_pred_old' })), error);
  });

  it('leaves classes with a comma in their names, bins and lists of one to be classes', () => {
    for (const classes of [
      ['Paris, France', 'Paris, Texas', 'Rome'],
      ['[0, 10]', '[10, 20]', '[20, 30]'],
      ['(0, 10]', '(10, 20]', '(20, 30]'],
      ['["cat"]', '["dog"]', '["eel"]'],
    ]) {
      const y_true = cells(() => pick(classes));
      const y_pred = y_true.map((own) => (uniform() < 0.2 ? pick(classes) : own));
      assert.equal(resolve({ channel, y_true, y_pred }).roles.task, 'multiclass');
    }
  });
});
