import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type ClaudeLog, claudeLog } from '../support/claude-log.ts';
import { executable, findSystemProgram, type Sandbox } from '../support/sandbox.ts';

export const ERAS = ['handshake', 'stateless'] as const;

interface Options {
  era?: (typeof ERAS)[number];
  name?: string;
  cwd?: string;
  args?: string[];
  env?: Record<string, string>;
  roots?: () => string[];
}

/** The official client, talking to the built server over real stdio. */
export async function connect(t: TestContext, sandbox: Sandbox, options: Options = {}) {
  const { era = 'stateless', name = 'editor', cwd = sandbox.cwd, args = [], env, roots } = options;
  const client = new Client(
    { name, version: '1.0.0' },
    {
      capabilities: roots ? { roots: { listChanged: true } } : {},
      versionNegotiation: { mode: era === 'stateless' ? { pin: '2026-07-28' } : 'legacy' },
    },
  );
  if (roots) {
    client.setRequestHandler('roots/list', () => ({
      roots: roots().map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  // The transport adds a few variables of this process, and ours outrank those that the kit reads.
  const server = { command: process.execPath, args: [executable('handoff'), 'mcp', ...args], cwd };
  await client.connect(new StdioClientTransport({ ...server, env: { ...sandbox.env, ...env } }));
  t.after(async () => {
    await client.close();
    assert.deepEqual(faults, []);
  });

  const expect = async (isError: boolean, tool: string, input: object, signal?: AbortSignal): Promise<string> => {
    const result = await client.callTool({ name: tool, arguments: { ...input } }, { signal });
    const [{ text }] = result.content as { text: string }[];
    assert.equal(result.isError, isError, `${tool}: ${text}`);
    return text;
  };
  const call = (tool: string, input: object = {}, signal?: AbortSignal) => expect(false, tool, input, signal);
  return {
    client,
    call,
    async refused(cause: RegExp, tool: string, input: object = {}) {
      const text = await expect(true, tool, input);
      assert.match(text, cause);
      return text;
    },
    /** Every page of an answer, each without its last line. */
    async pages(tool: string, input: object = {}) {
      const pages = [await call(tool, input)];
      for (let cursor = cursorIn(pages[0]); cursor; cursor = cursorIn(pages.at(-1) ?? '')) {
        pages.push(await call('read_more', { cursor }));
      }
      return pages.map((page) => page.replace(/\n\[Page .*\]$/, ''));
    },
  };
}

export const cursorIn = (page: string) => /read_more with \{"cursor":"(.*)"\}\.\]$/.exec(page)?.[1];

/** The server with no client in between, for what the official one would never send. */
export function startRaw(t: TestContext, sandbox: Sandbox) {
  const child = spawn(process.execPath, [executable('handoff'), 'mcp'], { cwd: sandbox.cwd, env: sandbox.env });
  const ended = once(child, 'close');
  t.after(() => child.kill());
  const received = [];
  createInterface({ input: child.stdout }).on('line', (line) => received.push(JSON.parse(line)));
  let read = 0;
  const write = (line: string) => child.stdin.write(`${line}\n`);
  const next = async () => {
    await until(() => received.length > read);
    return received[read++];
  };
  const send = (message: object) => write(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const ask = (method: string, params?: object) => {
    send({ id: `ask-${read}`, method, params });
    return next();
  };
  const greet = (protocolVersion = '2025-11-25') =>
    ask('initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'raw', version: '1' } });
  return { child, ended, received, write, send, next, ask, greet };
}

/** Puts a session into Claude Code's store, uncaptured. */
export function storeSession(sandbox: Sandbox, id: string, fill: (log: ClaudeLog) => void, cwd = sandbox.cwd) {
  const log = claudeLog(id, cwd);
  fill(log);
  const project = cwd.replace(/[^A-Za-z0-9]/g, '-');
  return sandbox.write(path.join(sandbox.home, '.claude/projects', project, `${id}.jsonl`), log.text());
}

/** Makes every git command wait until `release`, and notes the processes that got that far. */
export function holdGit(sandbox: Sandbox) {
  const [git, held, go] = ['bin/git', 'held', 'go'].map((name) => path.join(sandbox.folder, name));
  sandbox.provide('sleep');
  fs.writeFileSync(held, '');
  fs.rmSync(git);
  const script = `echo $$ $PPID >> ${held}\nwhile [ -e ${held} -a ! -e ${go} ]; do sleep 0.1; done\nexec ${findSystemProgram('git')} "$@"`;
  fs.writeFileSync(git, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const rows = () => fs.readFileSync(held, 'utf8').split('\n').filter(Boolean);
  return {
    count: () => rows().length,
    /** Each git, and the call's process that started it. */
    processes: () => rows().flatMap((row) => row.split(' ').map(Number)),
    release: () => fs.writeFileSync(go, ''),
  };
}

export async function until(holds: () => boolean) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 6_000, `Never came true: ${holds}`);
    await sleep(20);
  }
}
