// Preloaded into an executable. It counts the steps at which the program changes the disk or starts a process, and at
// step TRIPWIRE_STEP sends the program SIGKILL. What a kill leaves behind changes only at such steps, so a random step
// stands for a random moment of the work, and one seed gives the same kills on a fast machine and a slow one.
const childProcess = require('node:child_process');
const fs = require('node:fs');

const CHANGES = ['chmod', 'copyFile', 'fsync', 'ftruncate', 'mkdir', 'mkdtemp', 'rename', 'rmdir', 'symlink', 'unlink'];
const STDERR = 2;

const { openSync, writeFileSync, writeSync } = fs;
const fatalStep = Number(process.env.TRIPWIRE_STEP);
const report = openSync(process.env.TRIPWIRE_REPORT, 'w');
const openFiles = new Map([[1, 'stdout']]);
let steps = 0;

// The program's own children are not watched.
delete process.env.NODE_OPTIONS;
process.on('exit', () => writeSync(report, JSON.stringify({ steps })));

for (const change of CHANGES) watch(fs, `${change}Sync`, (target) => step(change, target));
for (const start of ['spawn', 'spawnSync']) watch(childProcess, start, (program) => step('start', program));

fs.openSync = (file, flags, mode) => {
  if (flags !== undefined && flags !== 'r') step('open', file);
  const descriptor = openSync(file, flags, mode);
  openFiles.set(descriptor, String(file));
  return descriptor;
};

watch(fs, 'writeFileSync', (target, data, options) => {
  step('write', target);
  step('mid-write', target, () => writeFileSync(target, data.slice(0, data.length >> 1), options));
});

watch(fs, 'writeSync', (descriptor, bytes, offset = 0, length = bytes.length - offset, position = null) => {
  step('write', descriptor);
  if (descriptor > STDERR && typeof bytes !== 'string') {
    step('mid-write', descriptor, () => writeSync(descriptor, bytes, offset, length >> 1, position));
  }
});

function watch(module, name, before) {
  const original = module[name];
  module[name] = (...args) => {
    before(...args);
    return original(...args);
  };
}

function step(action, target, lastAct) {
  if (++steps !== fatalStep) return;
  lastAct?.();
  writeSync(report, JSON.stringify({ steps, action, file: openFiles.get(target) ?? String(target) }));
  process.kill(process.pid, 'SIGKILL');
}
