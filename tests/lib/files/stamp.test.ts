import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { stampOfFile, stampOfFolder } from '../../../tools/lib/files/stamp.ts';
import { createSandbox } from '../../support/sandbox.ts';

test('a stamp holds until a file is made, grown, replaced by its like or removed', (t) => {
  const folder = path.join(createSandbox(t).folder, 'stamped');
  const [file, twin] = [path.join(folder, 'file'), `${folder}.twin`];
  const stamps = () => [stampOfFile(file), stampOfFolder(folder)];
  assert.deepEqual(stamps(), ['', '']);
  fs.mkdirSync(folder);
  fs.writeFileSync(twin, 'two');

  for (const change of [
    () => fs.writeFileSync(file, 'on'),
    () => fs.appendFileSync(file, 'e'),
    () => fs.renameSync(twin, file),
    () => fs.rmSync(file),
  ]) {
    const before = stamps();
    assert.deepEqual(stamps(), before);
    change();
    for (const [index, stamp] of stamps().entries()) assert.notEqual(stamp, before[index]);
  }
});
