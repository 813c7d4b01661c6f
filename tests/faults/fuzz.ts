// npm run test:fuzz: every property test, with many more inputs than `npm test` gives it, and with new ones each time.
import { randomInt } from 'node:crypto';
import { runTests, testFilesWith } from './test-files.ts';

runTests(testFilesWith(/\bFUZZ(?:_RUNS)?\b/), { FUZZ_SEED: String(randomInt(1_000_000)), FUZZ_RUNS: '10000' });
