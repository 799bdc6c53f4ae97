import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addressesIn, rendered } from '../../support/markdown';

const root = join(import.meta.dirname, '../../..');
const read = (page) => readFileSync(join(root, page), 'utf8');
const docs = readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

const anchorsOf = (page) =>
  [...rendered(read(page)).matchAll(/<h\d>(.*)<\/h\d>/g)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/<[^>]*>|[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  it('links only to files and headings that exist', () => {
    const dead = ['README.md', ...docs].flatMap((page) =>
      addressesIn(read(page)).flatMap((address) => {
        const [path, anchor] = address.split('#');
        const target = path ? join(dirname(page), path) : page;
        const isThere = () => existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
        return address.startsWith('https:') || isThere() ? [] : `${page}: ${address}`;
      }),
    );
    assert.deepEqual(dead, []);
  });

  it('has every page in the README', () => {
    const listed = addressesIn(read('README.md'));
    assert.deepEqual(
      docs.filter((page) => !listed.includes(page)),
      [],
    );
  });

  it('starts the changelog with this version', () => {
    assert.equal(/^## (.*)/m.exec(read('CHANGELOG.md'))[1], JSON.parse(read('package.json')).version);
  });
});
