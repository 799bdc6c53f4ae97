import { visibleJson } from '../model/visible-text';

const longList = 1000;

/** In pieces, with a long list at one entry a line: as one string, a million subgroups would pass V8's limit. */
export function* jsonOf(report: object): Generator<string> {
  let separator = '{';
  for (const [key, value] of Object.entries(report)) {
    if (value === undefined) continue;
    yield `${separator}\n  ${visibleJson(key)}: `;
    separator = ',';
    if (Array.isArray(value) && value.length > longList) {
      for (const [index, entry] of value.entries()) yield `${index === 0 ? '[' : ','}\n    ${visibleJson(entry)}`;
      yield '\n  ]';
    } else {
      yield visibleJson(value, 2).replaceAll('\n', '\n  ');
    }
  }
  yield '\n}\n';
}
