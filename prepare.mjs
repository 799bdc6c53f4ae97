// Builds when npm installs or packs this package. Both branches make up for how npm handles `install --global <git URL>`:
// it prepares its temporary clone with a global install too.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const here = realpathSync('.');

// That install leaves out the build tools.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm install --global=false --location=project --prefix . --include=dev --ignore-scripts', {
    stdio: 'inherit',
  });
}

// It also links the package's place to the clone, so the real files would be unpacked there and deleted with it.
const isAboutToUnpack = basename(here).startsWith('git-clone') && !process.env._PACOTE_NO_PREPARE_;
const globalFolder = join(process.env.npm_config_global_prefix ?? '', process.platform === 'win32' ? '' : 'lib');
const place = join(globalFolder, 'node_modules', 'blindspot');
if (isAboutToUnpack && existsSync(place) && realpathSync(place) === here) {
  unlinkSync(place);
  mkdirSync(place);
}

await import('./esbuild.mjs');
