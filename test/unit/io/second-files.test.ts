import assert from 'node:assert/strict';
import { describeWithReferenceData, referencePath } from '../../support/reference-data';
import { said } from '../../support/wording';
import { contentOf, read, readPath, refusal, save, times } from './files';

const join = (main, other, on?) => read(main, { join: save(other, 't.csv'), on });
const compare = (main, other) => read(main, { baselineFile: save(other, 'b.csv') });

describe('--join', () => {
  it('finds the key, keeps every row, and counts what did not match', async () => {
    const input = await join('id,p\n1,a\n2,b\n3,c\n1,d\n', 'id,t\n9,z\n2,y\n1,x\n2,y\n');
    assert.deepEqual(contentOf(input), { id: [1, 2, 3, 1], p: ['a', 'b', 'c', 'd'], t: ['x', 'y', null, 'x'] });
    assert.deepEqual([input.joinKey, input.joinedColumns, input.files[1].role], ['id', ['t'], 'join']);
    assert.match(
      said(input.notices),
      /1 row of p.csv had no match.*1 row of t.csv had no match.*1 row of p.csv repeated.*1 row of t.csv repeated/,
    );
  });

  const cases = {
    'by position': ['p\n1\n0\n', 't\n5\n6\n', [5, 6]],
    'on ids with different names': ['row_id,p\n1,0\n2,0\n', 'PassengerId,t\n2,6\n1,5\n', [5, 6]],
    'on a shared unique column': ['file,p\na.png,0\nb.png,0\n', 'file,t\nb.png,6\nc.png,7\na.png,5\n', [5, 6]],
    'on two ids together': [
      'user_id,item_id,p\n1,1,0\n1,2,0\n2,1,0\n',
      'user_id,item_id,t\n2,1,7\n1,2,6\n1,1,5\n',
      [5, 6, 7],
    ],
    'on ids that differ in their 19th digit': [
      'id,p\n1234567890123456781,0\n1234567890123456782,0\n',
      'id,t\n1234567890123456782,6\n1234567890123456781,5\n',
      [5, 6],
    ],
    'on a shuffled index': [',p\n2,0\n0,0\n', ',t\n0,6\n1,7\n2,5\n', [5, 6]],
    'by position where one index was reset': [',p\n0,0\n1,0\n', ',t\n7,5\n0,6\n', [5, 6]],
    'by position where an id is a feature': ['store_id,p\n1,0\n1,0\n', 'store_id,t\n1,5\n1,6\n', [5, 6]],
    'on a named key': ['a,b,p\n1,x,0\n1,y,0\n', 'c,b,t\n1,y,6\n1,x,5\n', [5, 6], 'a=c,b'],
  };
  for (const [how, [main, other, truth, on]] of Object.entries(cases))
    it(`joins ${how}`, async () => assert.deepEqual(contentOf(await join(main, other, on)).t, truth));

  it('leaves every kind of column missing in an unmatched row', async () => {
    const other = `id,n,text\n${times(30, (row) => `${row},${row},note ${row}\n`).join('')}`;
    assert.deepEqual(contentOf(await join('id\n3\n99\n', other)), {
      id: [3, 99],
      n: [3, null],
      text: ['note 3', null],
    });
  });

  it('keeps one of two equal columns, and both of two that differ', async () => {
    const input = await join('id,age,y\n1,30,0\n2,40,1\n', 'id,age,y\n2,40,0\n1,30,0\n');
    assert.deepEqual(contentOf(input), { id: [1, 2], age: [30, 40], y: [0, 1], 'y (t.csv)': [0, 0] });
  });

  it('refuses what it cannot pair', async () => {
    await refusal(join('p\n1\n0\n', 't\n1\n'), /2 and 1 rows and no clear key/);
    await refusal(join(',p\n0,1\n1,0\n', ',t\n0,1\n1,1\n2,0\n'), /no clear key/);
    await refusal(join('id,p\n1,0\n2,0\n', 'id,t\n3,0\n4,0\n'), /no value of "id" in common/);
    await refusal(join('id,p\n1,0\n', 'id,t\n1,0\n1,1\n', 'id'), /rows for "1" differ in "t"/);
    await refusal(join('id,p\n1,0\n', 'key,t\n1,0\n', 'id'), /t.csv has no column "id"/);
    await refusal(read('id,p\n1,0\n', { on: 'id' }), /--join/);
  });
});

describe('--test', () => {
  it('appends the rows, and types each column from both files', async () => {
    const input = await read('zip,x\n10001,1\n10002,2\n', { test: save('{"x":3,"zip":"02134","p":1}\n', 't.jsonl') });
    assert.deepEqual(contentOf(input), { zip: ['10001', '10002', '02134'], x: [1, 2, 3], p: [null, null, 1] });
    assert.deepEqual([input.firstTestRow, input.files.map(({ role }) => role)], [2, ['predictions', 'test']]);
    assert.match(said(input.notices), /Only t.jsonl has "p"/);
  });

  it('refuses a file with other columns', () =>
    refusal(read('a,b\n1,2\n', { test: save('c,d\n1,2\n') }), /no column in common/));
});

describe('--baseline-file', () => {
  const predictionsOf = ({ baselineTable }) => contentOf({ table: baselineTable }).p;

  it('aligns by key, or else by position', async () => {
    assert.deepEqual(predictionsOf(await compare('id,p\n1,0\n2,0\n', 'id,p\n2,6\n1,5\n')), [5, 6]);
    assert.deepEqual(predictionsOf(await compare('t,p,s\n1,0,.1\n1,0,.2\n', 't,p,s\n1,5,.3\n1,6,.4\n')), [5, 6]);
  });

  it('aligns by the shared columns, where those are in another order', async () => {
    assert.deepEqual(
      predictionsOf(await compare('x,t,p\n.5,1,0\n.5,0,0\n.7,0,0\n', 'x,t,p\n.7,0,7\n.5,0,6\n.5,1,5\n')),
      [5, 6, 7],
    );
  });

  it('may hold only the test rows', async () => {
    const options = { test: save('t,p\n1,0\n1,1\n'), baselineFile: save('t,p\n1,5\n1,6\n') };
    assert.deepEqual(predictionsOf(await read('t,p\n0,0\n', options)), [null, 5, 6]);
  });

  it('refuses different rows', async () => {
    await refusal(compare('t,p\n1,0\n', 't,p\n1,0\n0,0\n'), /1 row and b.csv has 2 rows/);
    await refusal(compare('id,p\n1,0\n2,0\n', 'id,p\n1,0\n3,0\n'), /By "id", 1 row of p.csv cannot be paired/);
  });
});

describeWithReferenceData('files from the field', () => {
  it('joins predictions to their truth', async () => {
    const input = await readPath(referencePath('field/nannyml-predictions.csv'), {
      join: referencePath('field/nannyml-truth.csv'),
    });
    const { y_pred, clf_target } = contentOf(input);
    assert.equal(y_pred.filter((label, row) => label !== clf_target[row]).length, 3386);
  });

  it('reads blank charges as missing and customer ids as text', async () => {
    const { table } = await readPath(referencePath('field/churn-score-only.csv'));
    const kindOf = (name) => table.columns.find((column) => column.name === name).kind;
    assert.deepEqual([table.rowCount, kindOf('TotalCharges'), kindOf('customerID')], [7043, 'number', 'text']);
  });
});
