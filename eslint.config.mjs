import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  // Programs that loopsim runs are data.
  {
    ignores: [
      '.deps',
      'build',
      'build-*',
      'scenarios',
      'tests/browser',
      'tests/corpus',
      'tests/programs',
      'bench/{races,work,workloads}',
    ],
  },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  // The library loads what it rarely needs on first use, which takes require().
  { files: ['**/*.ts'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
];
