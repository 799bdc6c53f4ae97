import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';

const isDebug = process.argv.includes('--debug');
const kernelSource = 'src/engine/search/kernel/assembly/bits.ts';
const kernelModule = 'src/engine/search/kernel/compiled.ts';

/** The engine may not read files, so the kernel's bytes become a module that it imports. */
async function compileKernel() {
  if (existsSync(kernelModule) && statSync(kernelModule).mtimeMs > statSync(kernelSource).mtimeMs) return;
  const { default: asc } = await import('assemblyscript/asc');
  const flags =
    '-O3 --runtime stub --noAssert --enable simd,threads --importMemory --sharedMemory --maximumMemory 65536';
  const { error, stderr } = await asc.main([kernelSource, '--outFile', 'kernel.wasm', ...flags.split(' ')], {
    writeFile: (_name, bytes) =>
      writeFileSync(kernelModule, `export const kernelBytes = new Uint8Array([${bytes}]);\n`),
  });
  if (error) throw new Error(stderr.toString());
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

/** For exactly the libraries whose code is in the bundles. */
function writeNotices(builds) {
  const inputs = builds
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((path) => /^[^:]*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = ['Blindspot includes the following software.', ...[...folders].map(noticeOf).sort()];
  writeFileSync('dist/third-party-notices.txt', `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}

const common = {
  bundle: true,
  metafile: true,
  logLevel: 'warning',
  sourcemap: isDebug,
  minifyWhitespace: !isDebug,
  minifySyntax: !isDebug,
};
const node = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };
const bundles = [
  { ...node, entryPoints: ['src/cli/main.ts'], outfile: 'dist/cli.js' },
  { ...node, entryPoints: ['src/worker/main.ts'], outfile: 'dist/worker.js' },
  { ...node, entryPoints: ['src/extension/main.ts'], outfile: 'dist/extension.cjs', external: ['vscode'] },
  { entryPoints: ['webview/main.tsx'], outfile: 'dist/webview.js', target: 'es2022' },
];

await compileKernel();
mkdirSync('dist', { recursive: true });
// CommonJS starts faster than modules do, and VS Code 1.99 loads nothing else.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeNotices(
  await Promise.all(
    bundles
      .filter(({ entryPoints }) => existsSync(entryPoints[0]))
      .map((bundle) => esbuild.build({ ...common, ...bundle })),
  ),
);
