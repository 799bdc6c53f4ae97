/** 3,000 rows on a grid, with one error in 13 by a fixed pattern, and eight in eleven where `isWeak` holds. */
export function predictionsCsv(isWeak, { group = 'region', header = 'y_true,y_pred' } = {}) {
  const lines = [`age,"${group}",${header}`];
  for (let row = 0; row < 3000; row++) {
    const age = 20 + (row % 50);
    const region = ['north', 'south', 'east', 'west', 'centre'][Math.floor(row / 50) % 5];
    const truth = Math.floor(row / 250) % 2;
    const isWrong = isWeak({ age, region }) ? row % 11 < 8 : row % 13 === 0;
    lines.push(`${age},${region},${truth},${isWrong ? 1 - truth : truth}`);
  }
  return `${lines.join('\n')}\n`;
}

export const weakInSouth = ({ region }) => region === 'south';
export const weakInEast = ({ region }) => region === 'east';

export function notebookJson(cells) {
  const codeCell = (source) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null });
  const metadata = { language_info: { name: 'python' } };
  return JSON.stringify({ cells: cells.map(codeCell), metadata, nbformat: 4, nbformat_minor: 4 });
}
