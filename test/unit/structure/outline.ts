import { categoryAxes } from '../../../src/engine/features/axes';
import { tableOf } from '../../support/tables';

export const axesOf = (cellsByName, { published = false } = {}) =>
  categoryAxes(tableOf(cellsByName).columns, new Map(), published);

/** An axis's groups on one line: "label(child groups, then own values)". */
export function outline({ groups, feature, part }) {
  const describe = ({ label, codes, children }) => {
    const own = codes.filter((code) => !children.some((child) => child.codes.includes(code)));
    const values = own.map((code) => feature.levels[code]);
    return `${label}(${[...children.map(describe), ...(part ? values : values.sort())].join(', ')})`;
  };
  return groups.map(describe).join(' ');
}
