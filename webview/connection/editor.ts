import { createBirpc } from 'birpc';
import type { HostApi, PageApi } from '../../src/model/panel-api';
import type { Connection } from './connection';

export function connectToEditor(editor: VsCodeApi): Connection {
  const stateListeners = new Set<PageApi['update']>();
  const progressListeners = new Set<PageApi['progress']>();
  const host = createBirpc<HostApi, PageApi>(
    {
      update: (state) => stateListeners.forEach((listener) => listener(state)),
      progress: (what, progress) => progressListeners.forEach((listener) => listener(what, progress)),
    },
    {
      post: (message) => editor.postMessage(message),
      on: (listener) => window.addEventListener('message', (event) => listener(event.data)),
      timeout: -1,
    },
  );
  return {
    host,
    details: [],
    onState(listener) {
      stateListeners.add(listener);
      void host.state().then(listener);
      return () => stateListeners.delete(listener);
    },
    onProgress(listener) {
      progressListeners.add(listener);
      return () => progressListeners.delete(listener);
    },
    savedView: editor.getState() ?? {},
    saveView: ({ file, scopes }, view) => editor.setState({ ...view, fileId: file.id, scopes }),
  };
}
