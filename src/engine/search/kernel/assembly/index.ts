// This folder is AssemblyScript, which `esbuild.mjs` compiles to WebAssembly.
export * from './bits';
export * from './codes';
export * from './walk';
export { mayHoldWinner } from './bar';
export { enter, work } from './counter';
export { addSegment, linkItem, setGoal, setPivot, setSpace, workspaceSize } from './plan';
