import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { tryLock } from '../../tools/lib/files/lock.ts';
import { createSandbox, repositoryRoot } from '../support/sandbox.ts';
import { createStage, eventually, firstLine } from './stage.ts';

test('every request needs the token, our own Host and no other Origin', async (t) => {
  const { url, token, request } = await createStage(t);
  assert.match(String(url), /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  const statusOf = async (target: string, headers = {}) => (await request(target, { headers })).status;

  for (const target of ['/', '/client.js', '/client.css', '/api/reviews', '/nowhere']) {
    const { status, text } = await request(target);
    assert.deepEqual([status, JSON.parse(text).code], [403, 'FORBIDDEN'], target);
    assert.equal(await statusOf(`${target}?token=${'0'.repeat(48)}`), 403);
  }
  assert.equal(await statusOf(`/api/reviews?token=${token}`), 200);
  assert.equal(await statusOf('/api/reviews', { authorization: `Bearer ${token}` }), 200);
  assert.equal(await statusOf('/api/reviews', { 'x-handoff-token': token }), 200);

  const page = `/?token=${token}`;
  const local = `localhost:${url.port}`;
  assert.equal(await statusOf(page, { host: local, origin: `http://${local}` }), 200);
  assert.equal(await statusOf(page, { origin: url.origin }), 200);
  for (const host of [`example.test:${url.port}`, '127.0.0.1:1', `localhost.example.test:${url.port}`]) {
    assert.equal(await statusOf(page, { host }), 403, host);
  }
  for (const origin of ['http://example.test', 'null', 'http://127.0.0.1:1', `https://${url.host}`]) {
    assert.equal(await statusOf(page, { origin }), 403, origin);
  }
});

test('a page reloaded with the token of an earlier run says what to do, in words', async (t) => {
  const { request } = await createStage(t);
  const { status, headers, text } = await request('/?token=old', { headers: { 'sec-fetch-dest': 'document' } });
  assert.deepEqual([status, headers['content-type']], [403, 'text/plain; charset=utf-8']);
  assert.equal(text, 'The token is missing or from an earlier run. Open the address that was printed.');
});

test('only the page and its assets are served, under a strict policy', async (t) => {
  const { token, request } = await createStage(t);
  const { headers, text } = await request(`/?token=${token}`);
  assert.match(headers['content-security-policy'], /^default-src 'none'; /);
  assert.doesNotMatch(headers['content-security-policy'], /unsafe|\*|https?:/);
  assert.deepEqual([headers['referrer-policy'], headers['cache-control']], ['no-referrer', 'no-store']);
  const assets = [...text.matchAll(/(?:href|src)="(.+?)"/g)].map(([, target]) => target);
  assert.equal(assets.length, 3);
  for (const target of assets) assert.equal((await request(target)).status, 200, target);

  for (const target of ['/package.json', '/../package.json', '/%2e%2e/package.json', '/panel/client.js', '//', '/%']) {
    const answer = await request(`${target}?token=${token}`);
    assert.deepEqual([answer.status, JSON.parse(answer.text).code], [404, 'NOT_FOUND'], target);
  }
  assert.equal((await request(`/api/review/close?token=${token}`)).status, 405);
});

test('a body that is not what the route takes, or is too large, is BAD_BODY', async (t) => {
  const { post, request, token } = await createStage(t);
  for (const body of ['', '{', '[]', 'null', {}, { sessionId: 7 }, { sessionId: '' }, { sessionId: 'a\0' }]) {
    assert.equal((await post('continuation/preview', body)).code, 'BAD_BODY', JSON.stringify(body));
  }
  assert.match((await post('continuation/preview', { sessionID: 'a' })).message, /Did you mean.*sessionId/);

  const huge = JSON.stringify({ focus: 'x'.repeat(200_000) });
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
    const { status, text } = await request(`/api/review/start?token=${token}`, { method: 'POST', headers }, huge);
    assert.deepEqual([status, JSON.parse(text).code], [413, 'BAD_BODY']);
  }
});

test('an act that waits for a lock holds up no other request', async (t) => {
  const { developer, folderOf, post, get } = await createStage(t);
  const { id } = developer('start');
  const lock = tryLock(path.join(folderOf(id), 'lock'));
  const closing = post('review/close', { id });
  for (let look = 0; look < 3; look++) assert.equal((await get('review', { id })).review.link, 'reviewing');
  lock.release();
  assert.equal((await closing).ok, true);
});

test('a port in use is an error, each run has its own token, and a signal ends it cleanly', async (t) => {
  const { sandbox, url, stop, install } = await createStage(t);
  const taken = sandbox.run('handoff-panel', ['--port', url.port, '--no-open']);
  assert.deepEqual([taken.status, taken.stdout], [1, '']);
  assert.match(taken.stderr, /in use/);
  assert.equal(sandbox.run('handoff-panel', ['--port', '70000']).status, 2);

  const opened = path.join(sandbox.folder, 'opened');
  for (const opener of ['xdg-open', 'open']) install(opener, `echo "$1" > ${opened}`);
  const second = sandbox.start('handoff-panel', ['--port', '0']);
  t.after(() => second.child.kill());
  const address = await firstLine(second);
  assert.notEqual(new URL(address).search, url.search);
  assert.equal(await eventually(() => fs.existsSync(opened) && fs.readFileSync(opened, 'utf8')), `${address}\n`);
  assert.equal((await stop()).status, 0);
});

test('it runs from the source too', async (t) => {
  const { cwd, env } = createSandbox(t);
  const args = [
    `--import=${import.meta.resolve('tsx')}`,
    path.join(repositoryRoot, 'tools/panel.ts'),
    '--port=0',
    '--no-open',
  ];
  const child = spawn(process.execPath, args, { cwd, env });
  t.after(() => child.kill());
  const url = new URL(String((await once(child.stdout, 'data'))[0]));
  const answer = await (await fetch(`${url.origin}/api/handoffs${url.search}`)).json();
  assert.deepEqual(answer, { ok: true, conversations: [], isCut: false, warnings: [] });
});
