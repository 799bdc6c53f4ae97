/** What each part may import besides itself. */
const mayImport = {
  'src/model': [],
  'src/engine': ['src/model'],
  'src/io': ['src/engine', 'src/model'],
  'src/worker': ['src/io', 'src/engine', 'src/model'],
  'src/report': ['src/model'],
  'src/code-scan': ['src/model'],
  'src/project': ['src/model'],
  'src/extension': ['src/worker/client', 'src/project', 'src/report', 'src/code-scan', 'src/model'],
  'src/cli': ['src/worker/client', 'src/project', 'src/report', 'src/code-scan', 'src/model'],
  webview: ['src/model'],
};

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([part, others]) =>
      forbid(
        `layer-${part}`,
        { path: `^${part}/` },
        { path: '^(src|webview)/', pathNot: `^(${[part, ...others].join('|')})` },
      ),
    ),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-node-api', { path: '^(src/(model|engine|code-scan)|webview)/' }, { dependencyTypes: ['core'] }),
    forbid('vscode-in-extension-only', { pathNot: '^src/extension/' }, { path: '^vscode$|@types/vscode/' }),
    forbid('toolkit-in-controls-only', { pathNot: '^webview/controls/' }, { path: 'webview-ui-toolkit' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
