import assert from 'node:assert/strict';
import { withoutFlags } from '../../../src/extension/panel-wording';

describe("the engine's advice, in the editor", () => {
  const cases = [
    ['Raise --support or --confidence.', 'Raise “Support” or “Confidence”.'],
    ['There would be some with --confidence 0.6 --bins 3.', 'There would be some with “Confidence: 0.6” “Bins: 3”.'],
    ['Add it with --join FILE and --truth.', 'Add it with “Second file” and “Truth”.'],
    ['Only some; --rows all takes every row.', 'Only some; “Rows to audit: all” takes every row.'],
    ['--where allows (--score)', '“Only rows where” allows (“Score”)'],
    ['--top-k changes that.', '“topK” in blindspot.json changes that.'],
    ['As in --encoding windows-1252.', 'As in “encoding: windows-1252” in blindspot.json.'],
    ['"ls --all" and a--b are not among --columns', '"ls --all" and a--b are not among “columns” in blindspot.json'],
  ];
  for (const [advice, expected] of cases) it(advice, () => assert.equal(withoutFlags(advice), expected));
});
