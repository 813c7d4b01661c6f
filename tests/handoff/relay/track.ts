import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { identifyProcess, processState } from '../../../tools/lib/process/identity.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { createProject } from '../project.ts';

const STAND_IN = fileURLToPath(new URL('stand-in.cjs', import.meta.url));

export const TASK = 'Add the tax helper, with types from @types/node. Never touch the public API.';
export const QUOTA = "You've hit your weekly limit";
export const quotaUntil = (time: number) => `Claude AI usage limit reached|${Math.ceil(time / 1000)}`;

/** What the stand-in does in one run. */
export interface Act {
  write?: Record<string, string>;
  /** Each command with its exit code. */
  run?: Record<string, number>;
  say?: string;
  error?: string;
  isRefused?: boolean;
  leavesNoSession?: boolean;
  /** The first time, it stops before its last words until `release` is called. */
  holds?: boolean;
}

/** A repository with the session `aaaa`, and an agent that plays these acts. Each of its models counts as an agent. */
export function createTrack(t: TestContext, ...acts: Act[]) {
  const project = createProject(t);
  const inHome = (name: string) => path.join(project.home, name);
  installStandIn(project, acts);
  const wordsFor = (models: string, flags: string[]) => {
    const agents = models.split(',').map((model) => `claude:${model}`);
    return ['relay', '--agents', agents.join(), ...(flags.includes('--from') ? [] : ['--prompt', TASK]), ...flags];
  };
  return {
    ...project,
    wordsFor,
    relay: (models: string, ...flags: string[]) => project.run('handoff', wordsFor(models, ['--headless', ...flags])),
    resume: (...flags: string[]) => project.run('handoff', ['relay', '--resume', ...flags]),
    status: (...reference: string[]) => project.run('handoff', ['relay', '--status', '--json', ...reference]).json(),
    starts() {
      const lines = fs.existsSync(inHome('starts.jsonl')) ? fs.readFileSync(inHome('starts.jsonl'), 'utf8') : '';
      return lines.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
    },
    /** Starts a relay, and returns once the agent holds in that act. */
    async heldAt(act: number, models: string, ...flags: string[]) {
      const running = project.start('handoff', wordsFor(models, ['--headless', ...flags]));
      t.after(() => running.child.kill());
      await until(() => fs.existsSync(inHome(`held-${act}`)));
      return running;
    },
    release: () => project.write(inHome('released'), ''),
    fileOf: (id: string, name: string) => path.join(project.root, 'relays', id, name),
  };
}

/** Puts an agent that plays these acts on the PATH, as Claude Code. */
export function installStandIn({ home, binFolder, write }: Sandbox, acts: Act[]) {
  write(path.join(home, 'acts.json'), JSON.stringify(acts));
  const program = `#!/usr/bin/env node\nrequire(${JSON.stringify(STAND_IN)});`;
  fs.writeFileSync(path.join(binFolder, 'claude'), program, { mode: 0o755 });
}

export const isAlive = (pid: number) => processState(identifyProcess(pid)) === 'running';

export async function until(condition: () => boolean) {
  for (const deadline = Date.now() + 120_000; !condition(); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`It never came to: ${condition}`);
  }
}

/** Each leg as `model reason outcome`. */
export const legsOf = ({ legs }) => legs.map(({ model, reason, outcome }) => `${model} ${reason} ${outcome}`);
