import { testAllIn } from './support/browsers.js';

await testAllIn('chromium');
