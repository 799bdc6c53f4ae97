declare module '*.css';

interface VsCodeApi {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
}

/** Exists only inside the editor. */
declare const acquireVsCodeApi: (() => VsCodeApi) | undefined;
