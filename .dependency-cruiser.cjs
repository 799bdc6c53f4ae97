const frontEndParts = ['src/worker/client', 'src/project', 'src/report', 'src/code-scan', 'src/present', 'src/model'];

/** What each part may import besides itself. */
const mayImport = {
  'src/model': [],
  'src/engine': ['src/model'],
  'src/io': ['src/engine/table', 'src/dialects', 'src/model'],
  'src/worker': ['src/io', 'src/engine', 'src/model'],
  'src/present': ['src/model'],
  'src/code-scan': ['src/model'],
  'src/dialects': ['src/model'],
  'src/report': ['src/dialects', 'src/present', 'src/model'],
  'src/project': ['src/present', 'src/model'],
  'src/extension': [...frontEndParts, 'src/io/parts'],
  'src/cli': frontEndParts,
  webview: ['src/present', 'src/model'],
};

/** An engine folder imports only from the layers before its own, types too. */
const engineLayers = [
  ['table'],
  ['roles'],
  ['features'],
  ['measures'],
  ['search'],
  ['findings'],
  ['explain', 'groups', 'periods', 'rules'],
  ['population'],
];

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
    ...engineLayers.flatMap((layer, index) =>
      layer.map((folder) =>
        forbid(
          `engine-${folder}`,
          { path: `^src/engine/${folder}/` },
          {
            path: '^src/engine/',
            pathNot: `^src/engine/(${[folder, ...engineLayers.slice(0, index).flat()].join('|')})/`,
          },
        ),
      ),
    ),
    forbid(
      'engine-folder-has-a-layer',
      { path: '^src/engine/[^/]+/', pathNot: `^src/engine/(${engineLayers.flat().join('|')})/` },
      {},
    ),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid(
      'no-node-api',
      { path: '^(src/(model|engine|present|dialects|code-scan)|webview)/' },
      { dependencyTypes: ['core'] },
    ),
    forbid('vscode-in-extension-only', { pathNot: '^src/extension/' }, { path: '^vscode$|@types/vscode/' }),
    forbid('toolkit-in-controls-only', { pathNot: '^webview/controls/' }, { path: 'webview-ui-toolkit' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
