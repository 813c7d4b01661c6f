import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { dropCache, readCache, readCacheBytes, writeCache, writeCacheBytes } from '../../../tools/lib/files/cache.ts';
import { findHome } from '../../../tools/lib/handoff-root.ts';
import { createSandbox } from '../../support/sandbox.ts';

const homeOf = (t: TestContext) => findHome(createSandbox(t).surroundings);

test('a value or any bytes read back until they are dropped', (t) => {
  const home = homeOf(t);
  const bytes = Buffer.from([10, 0, 255, 10]);
  writeCache(home, 'value', { names: ['café'] });
  writeCacheBytes(home, 'bytes', bytes);
  assert.deepEqual(readCache(home, 'value'), { names: ['café'] });
  dropCache(home, 'value');
  assert.equal(readCache(home, 'value'), undefined);
  assert.deepEqual(readCacheBytes(home, 'bytes'), bytes);
});

test("a changed, cut or other build's cache reads as none", (t) => {
  const home = homeOf(t);
  writeCache(home, 'value', [1, 2, 3]);
  const file = path.join(home.root, 'cache/value');
  const bytes = fs.readFileSync(file);
  const flipped = [...bytes.keys()].map((offset) => bytes.with(offset, bytes[offset] ^ 1));
  const cut = [...bytes.keys()].map((size) => bytes.subarray(0, size));
  for (const damaged of [...flipped, ...cut]) {
    fs.writeFileSync(file, damaged);
    assert.equal(readCache(home, 'value'), undefined);
  }
  writeCacheBytes(home, 'value', Buffer.from('[1]'), { version: 'another build' });
  assert.equal(readCache(home, 'value'), undefined);
  assert.equal(String(readCacheBytes(home, 'value', 'another build')), '[1]');
});

test('a full disk leaves a costly cache as it was, and nothing of any other', (t) => {
  const home = homeOf(t);
  writeCacheBytes(home, 'costly', Buffer.from('old'), { isCostly: true });
  writeCacheBytes(home, 'cheap', Buffer.from('old'));
  const write = t.mock.method(fs, 'writeFileSync', () => {
    throw Object.assign(new Error('no space'), { code: 'ENOSPC', syscall: 'write' });
  });
  syncBuiltinESMExports();
  writeCacheBytes(home, 'costly', Buffer.from('new'), { isCostly: true });
  writeCacheBytes(home, 'cheap', Buffer.from('new'));
  write.mock.restore();
  syncBuiltinESMExports();

  assert.equal(String(readCacheBytes(home, 'costly')), 'old');
  assert.deepEqual(fs.readdirSync(path.join(home.root, 'cache')), ['costly']);
});

test('a cache that cannot be written is no error', (t) => {
  const home = homeOf(t);
  fs.writeFileSync(home.root, 'a file, where the root should be');
  writeCache(home, 'value', 1);
  assert.equal(readCache(home, 'value'), undefined);
});
