// npm run test:faults: the fault tests at full length. Each kill test gets FAULT_KILLS kills.
import { runTests, testFilesWith } from './test-files.ts';

runTests(['tests/faults', ...testFilesWith(/\bFAULT_KILLS\b/)], {
  FAULT_SEED: '1',
  FAULT_KILLS: '50',
  FAULT_FLIPS: '10',
});
