// Writes the README for the .vsix. VS Code's extension page cannot reach the package's own files: it follows only links to
// the web, and loads pictures only from there. So a picture is left out, and a link becomes the path in the repository.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

const page = readFileSync(join(root, 'README.md'), 'utf8')
  .replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\s*/g, '')
  .replace(/\[([^\]]*)\]\((?!https?:)([^)#]+)[^)]*\)/g, '$1 (`$2`)');

mkdirSync(join(root, 'build'), { recursive: true });
writeFileSync(join(root, 'build/README.md'), page);
