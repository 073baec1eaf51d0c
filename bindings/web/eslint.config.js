import js from '@eslint/js';
import globals from 'globals';

const htmlSinks = '/^(innerHTML|outerHTML|insertAdjacentHTML|srcdoc)$/';

export default [
  { ignores: ['dist', 'types'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 350],
      'no-eval': 'error',
      'no-restricted-syntax': [
        'error',
        { selector: `MemberExpression[property.name=${htmlSinks}]`, message: "Users' text is never HTML." },
      ],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['bench/**', 'bin/**', 'scripts/**', 'test/**'], languageOptions: { globals: globals.node } },
];
