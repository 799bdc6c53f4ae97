import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { predictionsCsv, weakInSouth } from '../editor/support/predictions';
import { projectRoot } from '../editor/support/workspace';
import { addressesIn } from '../support/markdown';

// As in a user's own shell, which has none of the checkout's tools on its PATH.
const PATH = process.env.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');
const env = { ...process.env, PATH, NODE_OPTIONS: '', npm_config_local_prefix: undefined };
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const quiet = ['--no-audit', '--no-fund', '--prefer-offline'];

describe('the blindspot command, installed outside the checkout', () => {
  let folder;
  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'blindspot-install-'));
    writeFileSync(join(folder, 'p.csv'), predictionsCsv(weakInSouth));
  });
  after(() => rmSync(folder, { recursive: true }));

  function assertAudits(command) {
    const { findings } = JSON.parse(run(folder, command, 'audit', 'p.csv', '--format', 'json'));
    assert.deepEqual(
      findings.map(({ conditions }) => conditions),
      [[{ column: 'region', in: ['south'] }]],
    );
    assert.match(run(folder, command, 'audit', 'p.csv', '--format', 'html'), /id="report"/);
  }

  it('audits when installed from npm pack', () => {
    const tarball = run(projectRoot, 'npm', 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1);
    run(folder, 'npm', 'install', '--global', '--prefix', join(folder, 'global'), ...quiet, `./${tarball}`);
    assertAudits(join(folder, 'global/bin/blindspot'));
  });

  it('audits when installed from a git URL', () => {
    // A repository of the files as they are now, so that uncommitted work is what gets tested.
    const [repository, prefix] = ['repository', 'from-git'].map((name) => join(folder, name));
    const files = run(projectRoot, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    for (const file of files.filter((name) => name && existsSync(join(projectRoot, name)))) {
      cpSync(join(projectRoot, file), join(repository, file));
    }
    const git = (...args) =>
      run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args);
    git('init');
    git('add', '.');
    git('commit', '--no-gpg-sign', '--message', 'Test');
    run(folder, 'npm', 'install', '--global', '--prefix', prefix, ...quiet, `git+${pathToFileURL(repository)}`);
    assertAudits(join(prefix, 'bin/blindspot'));
  });
});

describe('what is shipped', () => {
  let files;
  before(() => (files = unzipSync(readFileSync(join(projectRoot, 'blindspot.vsix')))));
  const read = (name) => Buffer.from(files[`extension/${name}`] ?? assert.fail(`${name} is missing`)).toString();

  it('the .vsix holds every file that its manifest names, notices, and no sources', () => {
    const { main, icon, contributes } = JSON.parse(read('package.json'));
    const pages = contributes.walkthroughs[0].steps.map(({ media }) => media.markdown);
    for (const name of [main, icon, contributes.jsonValidation[0].url, ...pages]) read(name.replace('./', ''));
    assert.match(read('dist/third-party-notices.txt'), /papaparse [\d.]+ \(MIT\)[^]*?The MIT License/);
    assert.deepEqual(
      Object.keys(files).filter((name) => /node_modules|\.ts$|\.map$|\/cli/.test(name)),
      [],
    );
  });

  it("the README and the changelog have no link or picture that VS Code's extension page cannot reach", () => {
    assert.match(read('readme.md'), /A first audit \(`docs\/first-audit\.md`\)/);
    assert.deepEqual(
      ['readme.md', 'changelog.md'].flatMap((page) => addressesIn(read(page))).filter((to) => !to.startsWith('https:')),
      [],
    );
  });

  it('the lock file names no registry', () => {
    assert.doesNotMatch(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'), /"resolved"/);
  });
});
