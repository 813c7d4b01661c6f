import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { type TestContext, test } from 'node:test';
import { readSealed, writeSealed } from '../../../tools/lib/seal/seal.ts';
import { createSandbox } from '../../support/sandbox.ts';

const FORMAT = { format: 'handoff-kit.test', version: 2 };

function sealed(t: TestContext, stored = FORMAT, content: object = { name: 'café' }) {
  const file = createSandbox(t).write('sealed.json', '');
  writeSealed(file, stored, content);
  return { file, bytes: fs.readFileSync(file), read: () => readSealed(file, FORMAT) };
}

test('the seal is the SHA-256 of every byte before it', (t) => {
  const { bytes, read } = sealed(t);
  const covered = '{\n  "format": "handoff-kit.test",\n  "version": 2,\n  "name": "café",\n  "seal": "';
  const seal = createHash('sha256').update(covered).digest('hex');
  assert.equal(bytes.toString(), `${covered}${seal}"\n}\n`);
  assert.deepEqual(read(), { ...FORMAT, name: 'café', seal });
});

test('what was read can be changed and sealed again', (t) => {
  const { read } = sealed(t, FORMAT, { ...sealed(t).read(), name: 'tea' });
  assert.deepEqual(read(), sealed(t, FORMAT, { name: 'tea' }).read());
});

test('any changed byte, any cut and any addition is damage', (t) => {
  const { file, bytes, read } = sealed(t);
  const flipped = [...bytes.keys()].map((offset) => bytes.with(offset, bytes[offset] ^ 1));
  const cut = [...bytes.keys()].map((size) => bytes.subarray(0, size));
  for (const damaged of [...flipped, ...cut, `${bytes}\n`, `\ufeff${bytes}`]) {
    fs.writeFileSync(file, damaged);
    assert.throws(read, { code: 'corrupt', message: /sealed\.json is damaged: it does not match its seal/ });
  }
});

test('converted line endings are named', (t) => {
  const { file, bytes, read } = sealed(t);
  fs.writeFileSync(file, bytes.toString().replaceAll('\n', '\r\n'));
  assert.throws(read, /only its line endings differ/);
});

test('an older version is read, and a newer one or another format is refused by name', (t) => {
  assert.equal(sealed(t, { ...FORMAT, version: 1 }).read().version, 1);
  assert.throws(sealed(t, { ...FORMAT, version: 3 }).read, { code: 'newer_version', message: /test version 3/ });
  assert.throws(sealed(t, { ...FORMAT, format: 'other' }).read, /it is not a handoff-kit\.test file/);
});

test('a missing file is no error', (t) => {
  const { file, read } = sealed(t);
  fs.rmSync(file);
  assert.equal(read(), undefined);
});
