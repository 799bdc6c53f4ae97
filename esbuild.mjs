import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';

const kernelSource = 'src/engine/search/kernel/assembly/bits.ts';
const kernelModule = 'src/engine/search/kernel/compiled.ts';

/** The engine may not read files, so the kernel's bytes become a module that it imports. */
async function compileKernel() {
  if (!existsSync(kernelSource)) return;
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
await Promise.all(
  bundles
    .filter(({ entryPoints }) => existsSync(entryPoints[0]))
    .map((bundle) =>
      esbuild.build({ bundle: true, minifyWhitespace: true, minifySyntax: true, logLevel: 'warning', ...bundle }),
    ),
);
