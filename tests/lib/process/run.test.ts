import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { readRange, spoolFrom } from '../../../tools/lib/files/byte-source.ts';
import { identifyProcess, processState } from '../../../tools/lib/process/identity.ts';
import { runProcess, shellExitCode } from '../../../tools/lib/process/run.ts';
import { runProcessSync } from '../../../tools/lib/process/run-sync.ts';
import { createSandbox } from '../../support/sandbox.ts';

const node = (script: string, ...args: string[]) => ['node', '-e', script, '--', ...args];
const ECHO = 'process.stdin.pipe(process.stdout)';
const IDLE = 'setTimeout(() => {}, 60_000)';

test('arguments arrive as they are, and stdin is written and then ended', async (t) => {
  const { surroundings } = createSandbox(t);
  const words = ['a b', '$HOME', '"; echo', 'two\nlines', ''];
  const script = `console.error(JSON.stringify(process.argv.slice(1))); process.exitCode = 7; ${ECHO}`;
  const result = await runProcess(node(script, ...words), { surroundings, input: 'héllo' });
  assert.deepEqual(JSON.parse(result.stderr), words);
  assert.deepEqual([result.stdout, result.exitCode, result.stoppedBy], ['héllo', 7, undefined]);
  assert.equal((await runProcess(node(ECHO), { surroundings })).stdout, '');
});

test('input that the child never reads is no error', async (t) => {
  const options = { surroundings: createSandbox(t).surroundings, input: Buffer.alloc(8 << 20) };
  assert.equal((await runProcess(['sh', '-c', 'exit 3'], options)).exitCode, 3);
  assert.equal(runProcessSync(['sh', '-c', 'exit 3'], options).exitCode, 3);
});

test('the cap keeps whole last lines and counts the rest, while a callback sees everything', async (t) => {
  const { surroundings } = createSandbox(t);
  let seen = 0;
  const result = await runProcess(node(`console.log('x'.repeat(300_000) + '\\nlast')`), {
    surroundings,
    maxOutputBytes: 100,
    onStdout: (chunk) => {
      seen += chunk.length;
    },
  });
  assert.deepEqual([result.stdout, result.omittedBytes.stdout, seen], ['last\n', 300_001, 300_006]);
});

test('a stop ends a descendant that left the group and ignores SIGTERM', async (t) => {
  const { surroundings } = createSandbox(t);
  const stubborn = `process.on('SIGTERM', () => {}); console.log(process.pid); ${IDLE}`;
  const parent = `child_process.spawn('node', ['-e', process.argv[1]], { detached: true, stdio: 'inherit' })`;
  const controller = new AbortController();
  const started = [];
  const result = await runProcess(node(parent, stubborn), {
    surroundings,
    signal: controller.signal,
    onStart: (pid) => started.push(identifyProcess(pid)),
    onStdout(chunk) {
      started.push(identifyProcess(Number(chunk)));
      controller.abort();
    },
  });
  assert.equal(result.stoppedBy, 'abort');
  assert.deepEqual(started.map(processState), ['gone', 'gone']);
});

test('a timeout is 124, and a signal to this process is passed on and reported', async (t) => {
  const { surroundings } = createSandbox(t);
  assert.equal(shellExitCode(await runProcess(node(IDLE), { surroundings, timeoutMs: 50 })), 124);
  const result = await runProcess(node(IDLE), { surroundings, onStart: () => process.kill(process.pid, 'SIGHUP') });
  assert.deepEqual([result.stoppedBy, result.signal, shellExitCode(result)], ['SIGHUP', 'SIGHUP', 129]);
});

test('a background process that holds the pipes does not hold up the result', async (t) => {
  const { surroundings } = createSandbox(t);
  const result = await runProcess(['sh', '-c', `node -e '${IDLE}' & echo $!`], { surroundings });
  assert.equal(processState(identifyProcess(Number(result.stdout))), 'running');
  process.kill(Number(result.stdout), 'SIGKILL');
});

test('a callback that throws ends the child and rejects', async (t) => {
  const { surroundings } = createSandbox(t);
  let child = identifyProcess();
  const onStart = (pid: number) => {
    child = identifyProcess(pid);
    throw new Error('the journal is full');
  };
  await assert.rejects(runProcess(node(IDLE), { surroundings, onStart }), /the journal is full/);
  assert.equal(processState(child), 'gone');
});

test('a program that cannot start says why', async (t) => {
  const sandbox = createSandbox(t);
  const { surroundings } = sandbox;
  fs.chmodSync(sandbox.write('local', '#!/no/such/shell\n'), 0o755);
  sandbox.write('plain', '');
  const cases = [
    [['local'], 'missing', /not on the PATH/],
    [['./absent'], 'missing', /no such file/],
    [['./plain'], 'unusable', /not an executable/],
    [['./local'], 'unusable', /interpreter/],
    [['sh', 'a\0b'], 'unusable', /NUL/],
    [['sh', 'x'.repeat(4 << 20)], 'unusable', /too long/],
  ] as const;
  for (const [command, reason, message] of cases) {
    await assert.rejects(runProcess(command, { surroundings }), { reason, message });
    assert.throws(() => runProcessSync(command, { surroundings }), { reason, message });
  }
  const elsewhere = { ...surroundings, cwd: path.join(sandbox.cwd, 'gone') };
  await assert.rejects(runProcess(['sh'], { surroundings: elsewhere }), /working folder/);
});

test('the synchronous form gives whole output or an error, and can write to a descriptor', (t) => {
  const { surroundings } = createSandbox(t);
  assert.equal(runProcessSync(node(ECHO), { surroundings, input: 'abc' }).stdout.toString(), 'abc');
  assert.throws(() => runProcessSync(node(ECHO), { surroundings, input: 'abc', maxOutputBytes: 2 }), /more than/);
  assert.throws(() => runProcessSync(node(IDLE), { surroundings, timeoutMs: 50 }), /did not finish/);
  const source = spoolFrom('echo', (stdout) => runProcessSync(node(ECHO), { surroundings, input: 'abc', stdout }));
  assert.equal(readRange(source, 0, source.size).toString(), 'abc');
  source.close();
});
