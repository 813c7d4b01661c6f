import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/codex/format.ts';
import type { Turn } from '../../../tools/transcript/turn.ts';
import { replayAndRestate, restate, workIn } from '../../support/tool-work.ts';

const item = (type: string, fields = {}) => ({ type: 'response_item', payload: { type, ...fields } });
const event = (type: string, fields = {}) => ({ type: 'event_msg', payload: { type, ...fields } });
const call = (call_id: string, name: string, input: object) =>
  item('function_call', { call_id, name, arguments: JSON.stringify(input) });
const exec = (call_id: string, input: string) => item('custom_tool_call', { call_id, name: 'exec', input });
const output = (call_id: string, text: string) => item('function_call_output', { call_id, output: text });
const printed = (status: string, text = '', seconds = 0.1) =>
  `Script ${status}\nWall time ${seconds} seconds\nOutput:\n\n${text}`;
const done = (id: string, text = '', seconds = 0.1) => output(id, printed('completed', text, seconds));
const ended = (command: string, exit_code: number, shell = 'bash') =>
  event('item_completed', {
    item: {
      type: 'CommandExecution',
      id: 'exec-1',
      command: [shell, '-c', command],
      exit_code,
      aggregated_output: 'out',
    },
  });
const readIn = (cwd: string, ...rows) =>
  replayAndRestate(format, [{ type: 'session_meta', payload: { id: 't', cwd } }, ...rows.flat()]).turns;
const read = (...rows) => readIn('/repo', ...rows);
const work = (...rows) => workIn(read(...rows));

const run = (cmd: string, more = '') => `await tools.exec_command({ cmd: "${cmd}"${more} })`;
const PATCH = 'await tools.apply_patch("*** Begin Patch\\n*** Update File: a.ts\\n*** End Patch")';
const WITH_SESSION = 'text(r.output); if (r.session_id) text("SESSION " + r.session_id);';

test("a script's one command stands on its own turns, with an exit code only where one was printed", () => {
  const turns = read(
    [exec('a', `const r = ${run('make', ', workdir: "/repo/api"')}; text(r.output)`), done('a', '{"exit_code":0}')],
    [exec('b', `text(${run('npm test')})`), done('b', '{"exit_code":1,"output":"no"}')],
    [exec('c', `text(${run('sleep 99')})`), output('c', 'aborted by user after 2s')],
  );
  assert.equal(turns.length, 6);
  assert.deepEqual(workIn(turns), ['cd api && make => ended', 'npm test => 1', 'sleep 99 => failed']);
});

test('a command is followed through waits and polls', () => {
  const lines = work(
    [exec('a', `const r = ${run('npm test')}; ${WITH_SESSION}`), output('a', printed('running with cell ID 4'))],
    [call('b', 'wait', { cell_id: '4' }), done('b', 'one\nSESSION 77')],
    [exec('c', 'text(await tools.write_stdin({ session_id: 77 }))'), done('c', '{"session_id":77,"output":"two"}')],
    [exec('d', 'text(await tools.write_stdin({ session_id: 77 }))'), done('d', '{"exit_code":2,"output":"three"}')],
  );
  assert.deepEqual(lines, ['npm test => running running running 2']);
});

test('a command that used up its wait has not ended, though the script has', () => {
  const source = `text((${run('npm test', ', yield_time_ms: 5000')}).output)`;
  assert.deepEqual(work(exec('a', source), done('a', '3 passed', 5)), ['npm test => running']);
  assert.deepEqual(work(exec('a', source), done('a', '3 passed', 4)), ['npm test => ended']);
});

test('several steps each have a call and their own output', () => {
  const source = `${PATCH}; for (const cmd of ["lint", "test"]) {
    const r = await tools.exec_command({ cmd }); text(cmd + " exit " + r.exit_code); text(r.output); }`;
  const turns = read(exec('a', source), done('a', 'lint exit 0\nclean\ntest exit 1\nbroken'));
  assert.deepEqual(workIn(turns), ['edit a.ts => ended', 'lint => 0', 'test => 1']);
  assert.deepEqual(
    turns.slice(-2).map(({ callId, text }) => `${callId} ${text}`),
    ['a:2 clean', 'a:3 broken'],
  );
});

test('commands whose outputs run together are one line with no exit code', () => {
  const source = `for (const r of [${run('a', ', workdir: "x"')}, ${run('b')}]) text(r.output)`;
  assert.deepEqual(work(exec('a', source), done('a', 'one\ntwo')), ['(cd x && a)\nb => ended']);
  assert.equal(read(exec('a', `${PATCH}; ${source}`), done('a', 'one\ntwo')).at(-1)?.text, 'one\ntwo');
});

test("a command in a branch that was not taken does not get another's output", () => {
  const source = `const r = ${run('a')}; text(r.output); if (r.exit_code) text((${run('b')}).output)`;
  const turns = read(ended('first', 0), exec('a', source), ended('a', 0), done('a', '3 passed'));
  assert.deepEqual(turns.at(-1), { kind: 'result', callId: 'a:2', text: '' });
});

test('a patch that fails changes nothing, and what follows it is not run', () => {
  const failure = printed('failed', 'Script error:\napply_patch verification failed: no such lines');
  assert.deepEqual(work(exec('a', `${PATCH}; text(${run('test')})`), output('a', failure)), [
    'edit a.ts => failed',
    'test => failed',
  ]);
});

test("an event gives a script's step its result, and does not list it again", () => {
  const patched = event('patch_apply_end', { call_id: 'exec-0', success: true, changes: { '/repo/a.ts': {} } });
  const lines = work(
    exec('a', `${PATCH}; ${run('test')}`),
    patched,
    ended('test', 1),
    ended('unforeseen', 0),
    done('a'),
  );
  assert.deepEqual(lines, ['edit a.ts => ended', 'test => 1', 'unforeseen => 0']);
});

test('a failure finds its command after any number of other calls', () => {
  const others = Array.from({ length: 300 }, (_, n) => [call(`o${n}`, 'other', {}), output(`o${n}`, 'ok')]).flat();
  const started = [
    call('a', 'exec_command', { cmd: 'test' }),
    output('a', 'Process running with session ID 9\nOutput:\n'),
  ];
  const polled = [call('b', 'write_stdin', { session_id: 9 }), output('b', 'Process exited with code 2\nOutput:\n')];
  assert.deepEqual(work(started, others, polled), ['test => running 2']);
  assert.deepEqual(work(started, others, ended('test', 3)), ['test => running 3']);
});

test('a command that was timed out, killed or refused has no exit code', () => {
  const outputs = [
    'Exit code: 124\nOutput:\ncommand timed out after 10 milliseconds',
    'Process exited with code -1\nOutput:\n',
    'exec_command failed: rejected by user',
  ];
  for (const text of outputs)
    assert.deepEqual(work(call('a', 'exec_command', { cmd: 'x' }), output('a', text)), ['x => failed']);
});

test('PowerShell is known by its name, or else by Windows', () => {
  const rows = [
    call('a', 'shell', { command: ['C:\\bin\\pwsh.exe', '-Command', 'dir'] }),
    call('b', 'exec_command', { cmd: 'ls', shell: 'bash' }),
    exec('c', run('dir')),
  ];
  assert.deepEqual(
    readIn('C:\\repo', rows).map(({ shell }) => shell),
    ['powershell', undefined, 'powershell'],
  );
  assert.deepEqual(
    read(rows).map(({ shell }) => shell),
    ['powershell', undefined, undefined],
  );
  assert.equal(read(ended('dir', 0, 'powershell.exe'))[0].shell, 'powershell');
});

test('turns that were stored without these facts are restated as the log is read', () => {
  const source = `${PATCH}; const r = ${run('test', ', workdir: "api"')}; ${WITH_SESSION}`;
  const poll = 'text(await tools.write_stdin({ session_id: 7 }))';
  const [first, last] = [
    printed('completed', 'one\nSESSION 7'),
    printed('completed', '{"exit_code":1,"output":"two"}'),
  ];
  const stored: Turn[] = [
    { kind: 'call', tool: 'exec', callId: 'a', text: source },
    { kind: 'result', text: 'Changed: /repo/a.ts', files: ['/repo/a.ts'] },
    { kind: 'result', callId: 'a', text: first },
    { kind: 'call', tool: 'exec', callId: 'b', text: poll },
    { kind: 'result', callId: 'b', text: last },
  ];
  const patched = event('patch_apply_end', { call_id: 'exec-0', changes: { '/repo/a.ts': {} } });
  const turns = read(exec('a', source), patched, output('a', first), exec('b', poll), output('b', last));
  assert.deepEqual(workIn(turns), ['edit a.ts => ended', 'cd api && test => running 1']);
  assert.deepEqual(restate(format, stored), turns);
});
