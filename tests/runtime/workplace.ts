import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { identifyProcess, processState } from '../../tools/lib/process/identity.ts';
import { createSandbox, type RunOptions } from '../support/sandbox.ts';

/** A sandbox whose working folder is a repository inside the home folder, next to private files. */
export function createWorkplace(test: Pick<TestContext, 'after'>) {
  const sandbox = createSandbox(test);
  const project = path.join(sandbox.home, 'code', 'repo');
  const inHome = (file: string) => path.join(sandbox.home, file);
  const write = (file: string, content: string | object) =>
    sandbox.write(path.resolve(project, file), typeof content === 'string' ? content : JSON.stringify(content));
  write('src/app.ts', 'export {};\n');
  fs.mkdirSync(path.join(project, '.git'));
  write(inHome('.ssh/id_rsa'), 'key\n');
  write(inHome('Documents/diary.txt'), 'Dear diary\n');
  sandbox.provide('sleep', 'cat');
  return {
    ...sandbox,
    project,
    inHome,
    write,
    surroundings: { ...sandbox.surroundings, cwd: project },
    read: (file: string) => fs.readFileSync(path.resolve(project, file), 'utf8'),
    exists: (file: string) => fs.existsSync(path.resolve(project, file)),
    runtime: (args: string[], options: RunOptions = {}) =>
      sandbox.run('handoff-runtime', args, { cwd: project, ...options }),
    startRuntime: (args: string[], options: RunOptions = {}) =>
      sandbox.start('handoff-runtime', args, { cwd: project, ...options }),
  };
}

export type Workplace = ReturnType<typeof createWorkplace>;

export async function until(condition: () => boolean) {
  for (const deadline = Date.now() + 60_000; !condition(); await sleep(5)) {
    assert.ok(Date.now() < deadline, `Gave up waiting for ${condition}`);
  }
}

export const isRunning = (pid: number) => processState(identifyProcess(pid)) === 'running';

/** Waits until a child has written its process id to the file. */
export async function pidIn(place: Workplace, file: string) {
  await until(() => place.exists(file) && place.read(file).endsWith('\n'));
  return Number(place.read(file));
}
