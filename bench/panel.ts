import { execSync } from 'node:child_process';
import { drivePanel } from '../test/editor/panel-driver';
import { openEditor } from '../test/editor/support/editor';
import { projectRoot } from '../test/editor/support/workspace';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { syntheticFile } from './synthetic';

const quantile = (values: number[], share: number) =>
  Math.round(values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))]);

/** In the page: from the click on a metric to the frame with its ranked list, and to the one with its findings. */
const timeSwitch = `(title) => new Promise((resolve) => {
  const overall = () => document.querySelector('.overall').lastElementChild.textContent + document.querySelector('.overall strong').textContent;
  const before = overall();
  const start = performance.now();
  let ranked;
  [...document.querySelectorAll('.overall vscode-option')].find((option) => option.textContent === title).click();
  requestAnimationFrame(function check() {
    if (overall() !== before) ranked ??= performance.now() - start;
    if (ranked && !document.querySelector('.progress')) resolve({ ranked, findings: performance.now() - start });
    else requestAnimationFrame(check);
  });
})`;

/** In the page: the length of each frame while the wheel turns by `pixels` a frame, and the frames with a gap in the rows. */
const timeScroll = `async (pixels) => {
  const grid = document.querySelector('.rows');
  grid.scrollIntoView();
  const frames = [];
  let blank = 0;
  for (let last = await new Promise(requestAnimationFrame); frames.length < 300; ) {
    grid.dispatchEvent(new WheelEvent('wheel', { deltaY: pixels, cancelable: true }));
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
    if ([...grid.querySelectorAll('tbody td:first-child')].some((cell) => cell.textContent === '…')) blank++;
  }
  return { frames, blank };
}`;

/** How the panel feels in the real editor. */
export async function benchPanel() {
  console.log('\nPanel');
  execSync('npm run package', { cwd: projectRoot });
  const switched = hasReferenceData ? referencePath('predictions/adult.csv') : await syntheticFile({ rows: 45_000 });
  const editor = await openEditor({
    files: { 'switched.csv': { copy: switched }, 'million.csv': { copy: await syntheticFile({ rows: 1e6 }) } },
  });
  try {
    const panel = drivePanel(editor);
    const inPage = async (source: string, argument: unknown) => {
      const frame = await (await panel.find('body').elementHandle()).ownerFrame();
      return frame.evaluate(`(${source})(${JSON.stringify(argument)})`);
    };

    await panel.openNotebook();
    await panel.audit('switched.csv');
    await panel.open('Subgroups');
    const switches = [];
    for (let round = 0; round < 3; round++) {
      for (const title of ['False-positive rate', 'False-negative rate', 'Error rate']) {
        await panel.role('combobox', 'Metric').click();
        switches.push(await inPage(timeSwitch, title));
      }
    }
    const median = (stage: string) =>
      quantile(
        switches.map((each) => each[stage]),
        0.5,
      );
    console.log(
      `Metric switch on ${hasReferenceData ? 'adult' : '45,000 generated rows'}, median of ${switches.length}`,
    );
    console.log(`  redrawn in ${median('ranked')} ms, with findings in ${median('findings')} ms`);

    await panel.audit('million.csv');
    await panel.find('.sentence button').first().click();
    await panel.showAllRows();
    console.log(
      `Scrolling ${(await panel.text('[data-section=rows] [role=status]')).split(' of ')[1]}, 300 frames each`,
    );
    for (const [name, pixels] of [
      ['at rest', 0],
      ['2 rows a frame', 44],
      ['20 rows a frame', 440],
    ]) {
      const { frames, blank } = await inPage(timeScroll, pixels);
      console.log(
        `  ${name}: median frame ${quantile(frames, 0.5)} ms, 95th percentile ${quantile(frames, 0.95)} ms, ${blank} frames waited for rows`,
      );
    }
  } finally {
    await editor.close();
  }
}
