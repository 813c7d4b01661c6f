import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { projectSlug } from '../../tools/harnesses/claude-code/folders.ts';
import { createDesk } from '../review/desk.ts';
import { type ClaudeLog, claudeLog, jsonLines } from '../support/claude-log.ts';

const PATIENCE_MS = 60_000;

export const SOURCE = '11111111-2222-4333-8444-555555555555';
export const MARKUP = '<img src=x onerror="document.title=\'run\'"><script>document.title="run"</script><b>bold</b>';

export type Stage = Awaited<ReturnType<typeof createStage>>;

/** A repository with an uncommitted edit, the command line for both sides of a review, and a panel over it. */
export async function createStage(test: TestContext, settings?: object) {
  // Registered before the sandbox's removal, so that nothing is left running to write there afterwards.
  test.after(() => stop());
  const desk = createDesk(test, settings);
  const { sandbox } = desk;
  const server = sandbox.start('handoff-panel', ['--port', '0', '--no-open'], { env: { HANDOFF_AGENT_ID: 'dev' } });
  const stop = () => {
    server.child.kill();
    return server.ended;
  };
  const url = new URL(await firstLine(server));
  const token = url.searchParams.get('token');

  const request = (target: string, options: http.RequestOptions = {}, body?: string) =>
    new Promise<{ status: number; headers: http.IncomingHttpHeaders; text: string }>((resolve, reject) => {
      const outgoing = http.request(url.origin, { path: target, agent: false, ...options }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, text });
      });
      outgoing.on('error', reject).end(body);
    });
  const api = async (method: string, target: string, body?: string) => {
    const { status, text } = await request(target, { method, headers: { authorization: `Bearer ${token}` } }, body);
    const answer = JSON.parse(text);
    assert.equal(answer.ok, status === 200, text);
    return answer;
  };

  return {
    ...desk,
    url,
    token,
    stop,
    request,
    get: (route: string, query: Record<string, string> = {}) =>
      api('GET', `/api/${route}?${new URLSearchParams(query)}`),
    post: (route: string, body: unknown) =>
      api('POST', `/api/${route}`, typeof body === 'string' ? body : JSON.stringify(body)),

    /** Writes a Claude Code session of this repository, whose texts are by turns the user's and the agent's. */
    writeSession(texts: string[], sessionId = SOURCE, timestamp = '2025-03-01T10:00:00.000Z') {
      const records = texts.map((text, index) => {
        const type = index % 2 === 0 ? 'user' : 'assistant';
        const reply = {
          id: `m${index}`,
          model: 'model-one',
          stop_reason: 'end_turn',
          content: [{ type: 'text', text }],
        };
        const message = { role: type, ...(type === 'user' ? { content: text } : reply) };
        const place = { uuid: `u${index}`, parentUuid: index === 0 ? null : `u${index - 1}`, cwd: sandbox.cwd };
        return `${JSON.stringify({ type, sessionId, timestamp, ...place, message })}\n`;
      });
      const folder = path.join(sandbox.home, '.claude/projects', projectSlug(sandbox.cwd));
      return sandbox.write(path.join(folder, `${sessionId}.jsonl`), records.join(''));
    },

    /** The same with tools, and in any folder. `at` is the time of all its turns. */
    writeLog(id: string, script: (log: ClaudeLog) => unknown, { cwd = sandbox.cwd, at = '2025-03-01T12:00:00Z' } = {}) {
      const log = claudeLog(id, cwd);
      script(log);
      const file = path.join(sandbox.home, '.claude/projects', projectSlug(cwd), `${id}.jsonl`);
      return sandbox.write(file, jsonLines(log.rows.map((row) => ({ ...row, timestamp: at }))));
    },

    /** Changes some bytes of one of a handoff's files. */
    damage(id: string, name: string, text: string) {
      const file = path.join(sandbox.root, 'projects', path.basename(sandbox.cwd), id, name);
      const content = fs.readFileSync(file, 'utf8');
      assert.ok(content.includes(text), `${name} lacks "${text}"`);
      fs.writeFileSync(file, content.replace(text, text.toUpperCase()));
    },

    /** Puts a shell script on the sandbox's PATH. */
    install: (name: string, script: string) =>
      fs.writeFileSync(path.join(sandbox.binFolder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    sessions: () => sandbox.run('handoff', ['sessions', '--all', '--json']).json(),
  };
}

export function firstLine({ output, child }) {
  return eventually(() => {
    assert.equal(child.exitCode, null, output.stderr);
    return output.stdout.includes('\n') && output.stdout.split('\n')[0];
  });
}

/** The first truthy result. */
export async function eventually<T>(look: () => T | false | Promise<T | false>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`This never held: ${look}`);
}
