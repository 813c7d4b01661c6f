import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseReviewRequest } from '../../../tools/plugins/dsh/review-request.ts';

test('anything but a verb is the focus, kept as it was typed', () => {
  const starts = {
    '': [undefined, false],
    'the "rounding"\n  of cents': ['the "rounding"\n  of cents', false],
    'statuses of orders': ['statuses of orders', false],
    '-- status codes': ['status codes', false],
    '--new': [undefined, true],
    '--new close calls': ['close calls', true],
    '--new -- --force flag': ['--force flag', true],
  };
  for (const [input, [focus, isNew]] of Object.entries(starts)) {
    assert.deepEqual(parseReviewRequest(input), { verb: 'start', focus, isNew }, input);
  }
});

test('a verb stands alone, but for revision --force', () => {
  assert.deepEqual(parseReviewRequest(' Status '), { verb: 'status', force: false });
  assert.deepEqual(parseReviewRequest('revision --force'), { verb: 'revision', force: true });
  assert.throws(() => parseReviewRequest('close the file handles'), /put -- before it/);
  assert.throws(() => parseReviewRequest('close --force'), /does not take "--force"/);
  assert.throws(() => parseReviewRequest('--nwe'), /Unknown option --nwe/);
});
