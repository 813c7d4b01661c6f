// On databases that OpenCode 2.2.5 wrote, one of them begun by 1.19.5.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, type TestContext, test } from 'node:test';
import { peekSession, peekWhole } from '../../../tools/handoff/sessions/peek.ts';
import { format } from '../../../tools/harnesses/families/opencode/format.ts';
import { storeOf } from '../../../tools/harnesses/families/opencode/store.ts';
import { olderParts, projectRoot } from '../../../tools/harnesses/families/opencode/version-2/reply.ts';
import { brand } from '../../../tools/harnesses/opencode/brand.ts';
import { sqlText } from '../../../tools/lib/sqlite/query.ts';
import { needsSqlite3, runSql } from '../../support/database.ts';
import { runInProcess } from '../../support/in-process.ts';
import { piecesOf, plansAndReports } from '../../support/restate.ts';
import { createSandbox, fixture } from '../../support/sandbox.ts';
import { readStoredSessions, textsOf } from '../../support/stored-sessions.ts';

const store = storeOf(brand);
const UPGRADED = 'ses_d34068160ffeCdJwuDt2UflpuA';
const FRESH = 'ses_d3405ca68ffeelXB5SD813xrhl';
const [OLD_PROMPT, NEW_PROMPT] = ['Fix the fare test. Do not rename fare.', 'Now add child fares. Keep the pier name.'];
/** Between the last old row and the upgrade, and after all rows. */
const [BEFORE_UPGRADE, LATER] = [1798718480000, 1798718600000];
const json = (value: unknown) => sqlText(JSON.stringify(value));

function setUp(t: TestContext, name = 'opencode.db', id = UPGRADED) {
  const sandbox = createSandbox(t);
  sandbox.provide('sqlite3');
  const database = path.join(sandbox.home, '.local/share/opencode/opencode.db');
  const restore = () => fs.cpSync(fixture('stores/opencode-2.2/.local/share/opencode', name), database);
  restore();
  const sessions = () => readStoredSessions('opencode', sandbox.surroundings);
  const read = async () => (await sessions()).find((session) => session.id === id) ?? assert.fail(id);
  return { ...sandbox, restore, sessions, read, change: (sql: string) => runSql(database, sql) };
}

const oldMessage = (id: string, time: number, info: object, part: object) => `
  INSERT INTO message VALUES ('${id}', '${UPGRADED}', ${time}, ${time}, ${json(info)});
  INSERT INTO part VALUES ('prt_${id}', '${id}', '${UPGRADED}', ${time}, ${time}, ${json(part)});`;
const oldPrompt = (id: string, time: number, text: string) =>
  oldMessage(id, time, { role: 'user' }, { type: 'text', text });
const newMessage = (seq: number, type: string, data: object) =>
  `INSERT INTO session_message VALUES ('msg_${seq}', '${UPGRADED}', '${type}', ${seq}, ${LATER}, ${LATER}, ${json(data)});`;

describe('an upgraded session', needsSqlite3, () => {
  test('keeps the todos of OpenCode 1, which no longer hold the gate', async (t) => {
    const stage = setUp(t);
    await runInProcess(stage, ['build', UPGRADED]);

    const brief = (await runInProcess(stage, ['show', UPGRADED])).stdout;
    const gate = (await runInProcess(stage, ['gate', UPGRADED])).stdout;

    assert.match(brief, /Add child fares \(#\d+, from before the agent lost its todo tool/);
    assert.match(gate, /^(?:PASS|FAIL)/);
    assert.doesNotMatch(gate, /todo/i);
  });

  test('is one session, and its handoff grows with every seq kept', async (t) => {
    const stage = setUp(t);
    const build = async () => {
      assert.equal((await runInProcess(stage, ['build', UPGRADED])).status, 0);
      return (await runInProcess(stage, ['show', UPGRADED, '--turns', '1..', '--json'])).json();
    };
    stage.change('DROP TABLE session_v2; DELETE FROM session_message; DROP TABLE session_inbox; DROP TABLE kv;');
    const before = await build();
    stage.restore();

    const after = await build();

    assert.deepEqual(textsOf(before, 'prompt'), [OLD_PROMPT]);
    assert.deepEqual(after.slice(0, before.length), before);
    assert.deepEqual([after[before.length].seq, after[before.length].text], [before.length + 1, NEW_PROMPT]);
    assert.equal(after.length, 25);
    assert.equal((await stage.sessions()).length, 1);
    const { declarations } = (await runInProcess(stage, ['show', UPGRADED, '--json'])).json();
    assert.deepEqual(
      declarations.map(({ path, added, edited }) => [path, added, edited]),
      [
        ['src/fare.js', ['childFare'], ['fare']],
        ['src/pier.js', ['pierName'], []],
      ],
    );
  });

  test('loses the old turns that were undone since, and gains those that version 1 added since', async (t) => {
    const { change, read } = setUp(t);
    change(
      oldMessage('msg_a', BEFORE_UPGRADE, { role: 'user' }, { type: 'subtask', command: 'review' }) +
        oldPrompt('msg_b', BEFORE_UPGRADE + 1, 'Undone.') +
        oldPrompt('msg_c', LATER, 'Back in 1.'),
    );
    const { turns } = await read();
    assert.deepEqual(textsOf(turns, 'prompt'), [OLD_PROMPT, NEW_PROMPT, 'Back in 1.']);
    assert.deepEqual(textsOf(turns, 'slash-command'), ['/review']);
  });

  test('can be undone from an old message, and is read from the copies where the old tables are gone', async (t) => {
    const { change, read } = setUp(t);
    change(`UPDATE session_v2 SET revert = '{"messageID":"msg_2cbf9c4a9001G6F5ZpFoANNcuy"}'`);
    assert.equal((await read()).turns.at(-1)?.tool, 'apply_patch');
    change('UPDATE session_v2 SET revert = NULL; DROP TABLE session; DROP TABLE message; DROP TABLE part;');
    const exitCodes = (await read()).turns.flatMap(({ exitCode }) => exitCode ?? []);
    assert.deepEqual(exitCodes, [1, 0, 0, 3]);
  });
});

describe('a session of version 2', needsSqlite3, () => {
  test("has the user's answers, the plan, the report, and the ends of commands", async (t) => {
    const { turns, warnings } = await setUp(t, 'opencode-fresh.db', FRESH).read();
    const resultsOf = (command: string) =>
      piecesOf(turns, turns.find((turn) => turn.command === command)?.callId ?? '');

    assert.deepEqual(textsOf(turns, 'answer'), [
      'Asked: Which rate?\nAnswered: Double (offered as: Twice the zone)',
      'Asked: permission for shell (refused)\nAnswered: Keep the test file.',
    ]);
    assert.match(turns.find(({ plan }) => plan)?.plan?.text ?? '', /2\. Fix fare/);
    const withoutPlans = turns.map(({ plan, ...turn }) => JSON.parse(JSON.stringify(turn)));
    assert.deepEqual(plansAndReports(format, withoutPlans).reports, ['Count piers: There is one pier.']);
    assert.match(resultsOf('sleep 20').join(), /^failed: /);
    assert.match(resultsOf('sleep 2; npm test').join('|'), /^running: .*\|exit 0: .*ok fare\n$/s);
    assert.deepEqual(warnings, []);
  });

  test("shows a running reply, and takes no rule's refusal for the user's words", async (t) => {
    const { change, read } = setUp(t);
    const shell = (id: string, state: object) => ({ type: 'tool', id, name: 'shell', state });
    const refused = (message: string) =>
      shell('a', { status: 'error', error: { type: 'permission.rejected', message } });
    const content = [refused('Permission denied: shell'), refused('Blocked by configuration policy')];
    change(newMessage(60, 'assistant', { content }) + newMessage(61, 'assistant', { content: [] }));
    const before = await read();
    const running = shell('b', { status: 'running', input: { command: 'make' } });
    change(
      `INSERT INTO session_part VALUES ('msg_61', '${UPGRADED}', 0, 'tool', 'b', 0, ${LATER + 1}, ${json(running)})`,
    );

    const { turns, stored } = await read();

    assert.equal(turns.at(-1)?.command, 'make');
    assert.deepEqual(textsOf(turns, 'answer'), []);
    assert.notEqual(stored.stamp, before.stored.stamp);
  });

  test('tells of a failure before any reply, a damaged row, and a format that has moved on', async (t) => {
    const { change, read, surroundings } = setUp(t);
    const unknown = Array.from({ length: 10 }, (_, at) => newMessage(70 + at, 'voice', {}));
    const failure = newMessage(60, 'idle', { outcome: 'failed', error: { type: 'provider.quota', message: 'No.' } });
    change(`${failure}${unknown.join('')} UPDATE session_message SET data = '{"te' WHERE seq = 14;
      CREATE TABLE session_v3 (id); INSERT INTO session_v3 VALUES (1);`);

    const { turns, warnings } = await read();

    assert.equal(turns.at(-1)?.ending, 'rate_limit');
    assert.match(warnings.join(), /records of type "voice".*which is damaged/);
    assert.deepEqual(store.unknownParts?.(surroundings), ['the table "session_v3"']);
  });

  test('is not listed as ending on a long stretch that was undone', async (t) => {
    const { change, read } = setUp(t);
    const reply = { content: [{ type: 'text', text: 'Long. '.repeat(500) }], error: { message: 'Broken.' } };
    const undone = Array.from({ length: 9 }, (_, at) => newMessage(61 + at, 'assistant', reply));
    change(`${newMessage(60, 'user', { text: 'Undone.' })}${undone.join('')}
      UPDATE session_message SET id = 'msg_2cc000000' || seq || '0' WHERE seq >= 60;
      UPDATE session_v2 SET revert = '{"messageID":"msg_2cc000000600"}';`);
    const source = (await read()).stored.open?.() ?? assert.fail();
    t.after(() => source.close());
    assert.equal(peekSession({ source, format, wasDecoded: false }).ending, 'finished');
  });

  test('is described from its first and last rows as from all of them', async (t) => {
    for (const name of ['opencode.db', 'opencode-fresh.db']) {
      const sessions = store.list(setUp(t, name).surroundings, assert.fail).filter(({ openEnds }) => openEnds);
      assert.ok(sessions.length > 0);
      for (const { open, openEnds } of sessions) {
        const [cheap, whole] = [[peekSession, openEnds] as const, [peekWhole, open] as const].map(([peek, render]) => {
          const source = render?.() ?? assert.fail();
          t.after(() => source.close());
          const { info, firstPrompt, ending, lastTurnAt } = peek({ source, format, wasDecoded: false });
          return [info.title, info.cwd, firstPrompt, ending, lastTurnAt];
        });
        assert.deepEqual(cheap, whole);
      }
    }
  });
});

test('an export of version 2 is read', async (t) => {
  const sandbox = createSandbox(t);
  const time = { created: LATER };
  const messages = [
    { id: 'msg_1', type: 'user', time, text: 'Go.' },
    { id: 'msg_2', type: 'assistant', time, content: [{ type: 'text', text: 'Done.' }], finish: 'stop' },
  ];
  const document = { info: { id: 'ses_1', location: { directory: '/shop' } }, messages };
  await runInProcess(sandbox, ['build', '--source', sandbox.write('export.json', JSON.stringify(document, null, 2))]);
  const { goal, finalText, cwd } = (await runInProcess(sandbox, ['show', 'ses_1', '--json'])).json();
  assert.deepEqual([goal, finalText, cwd], ['Go.', 'Done.', '/shop']);
});

test("a snapshot's files are named from the top of the project, on Windows too", () => {
  const fileIn = (directory: string, subpath?: string) =>
    olderParts({ snapshot: { files: ['api/a.js'] } }, [], projectRoot({ directory, subpath }))[0]?.files;
  assert.deepEqual(fileIn('/shop'), ['/shop/api/a.js']);
  assert.deepEqual(fileIn('/shop/api', 'api'), ['/shop/api/a.js']);
  assert.deepEqual(fileIn('C:\\shop\\api\\v1', 'api/v1'), ['C:/shop/api/a.js']);
});
