import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeUtf8OrLegacy } from '../../tools/lib/encoding.ts';

test('bytes decode alike at every length', () => {
  const samples: [Buffer, string][] = [
    [Buffer.from('\ufeffgröße 在庫 📦 \ufffd\0'), '\ufeffgröße 在庫 📦 \ufffd\0'],
    [Buffer.from('plain'), 'plain'],
    [Buffer.from([0x93, 0x67, 0x72, 0xf6, 0x94]), '“grö”'],
    [Buffer.from([0xc3, 0xb6, 0xff]), 'ö\ufffd'],
  ];
  for (const padding of [0, 3_000, 300_000].map((length) => ' '.repeat(length))) {
    for (const [bytes, text] of samples) {
      assert.equal(decodeUtf8OrLegacy(Buffer.concat([bytes, Buffer.from(padding)])), text + padding);
    }
  }
});
