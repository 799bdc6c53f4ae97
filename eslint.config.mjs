import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const platformGlobals = ['process', 'Buffer', 'require', '__dirname', 'window', 'document', 'self', 'fetch', 'console'];

export default tseslint.config(
  { ignores: ['dist', 'build', '.vscode-test', '**/kernel/compiled.ts', '**/columns/name-lists.ts'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts', 'webview/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  // The types of a catalogue's entries are what declares its messages.
  {
    files: ['src/present/messages/*.ts', 'src/present/say.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  {
    files: ['src/{model,present,engine,code-scan}/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', ...platformGlobals],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Results must repeat.' }],
    },
  },
  {
    files: ['src/{engine,io,worker}/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Literal[value=/(^|[ (])--[a-z]/], TemplateElement[value.raw=/(^|[ (])--[a-z]/]',
          message: 'Return a message with its option; src/present spells the flag.',
        },
      ],
    },
  },
  { files: ['test/**', 'bench/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },
);
