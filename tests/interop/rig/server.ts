import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { endTree } from '../../../tools/lib/process/end-tree.ts';
import { RUN_LIMIT_MS, type Stage } from './stage.ts';

const POLL_MS = 100;

/** Starts a harness as an HTTP server on loopback, and finds its address in what it prints. It ends with the test. */
export async function startServer(test: TestContext, { sandbox }: Stage, [program = '', ...args]: string[]) {
  const child = spawn(program, args, { cwd: sandbox.cwd, env: sandbox.env, stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = () => endTree(child.pid as number);
  test.signal.addEventListener('abort', stop);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const url = await until(() => {
    assert.equal(child.exitCode, null, `${program} ended:\n${output}`);
    return /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output)?.[0];
  });

  const request = async (route: string, options: RequestInit) => {
    const response = await fetch(url + route, { ...options, headers: { 'content-type': 'application/json' } });
    const body = await response.text();
    assert.ok(response.ok, `${route}: ${body}\n${output}`);
    return JSON.parse(body);
  };
  return {
    url,
    stop,
    get: (route: string) => request(route, {}),
    post: (route: string, body: object) => request(route, { method: 'POST', body: JSON.stringify(body) }),
  };
}

/** The first result of `look` that is not false or absent. */
export async function until<T>(look: () => T | Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + RUN_LIMIT_MS;
  for (;;) {
    const found = await look();
    if (found) return found as NonNullable<Exclude<T, false>>;
    assert.ok(Date.now() < deadline, `This never held: ${look}`);
    await sleep(POLL_MS);
  }
}
