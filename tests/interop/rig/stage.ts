import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, type TestContext } from 'node:test';
import { type HeadlessTask, runHeadless } from '../../../tools/harnesses/launch/run-headless.ts';
import { commandLine } from '../../../tools/lib/text/wording.ts';
import { createSandbox, type Sandbox } from '../../support/sandbox.ts';
import { installFolder, node24 } from './install.ts';
import { hasOnlyLoopback } from './isolation.ts';
import { startMockModel } from './mock-model.ts';
import { loadSubjects, type Settings, type Subject } from './recipe.ts';

/** Generous, because the slowest harness takes most of a minute on a busy machine. */
export const RUN_LIMIT_MS = 180_000;

/** With the harness, all that is on the PATH, so that no other agent program can be found. */
const SYSTEM_PROGRAMS = `awk basename bash cat cut dirname env find getconf grep head id ldd ls mkdir mktemp pgrep ps
  readlink rg rm script sed sleep sort sqlite3 stty tail touch tr uname wc which zstd`.split(/\s+/);

const chosen = process.env.HANDOFF_INTEROP_HARNESSES;
if (!chosen || !hasOnlyLoopback()) throw new Error('Real harnesses run only in isolation: use `npm run test:interop`.');

/** The harnesses that this run was asked to test. */
export const subjects = await loadSubjects(chosen.split(','));

export function forEachHarness(defineTests: (subject: Subject) => void): void {
  for (const subject of subjects) describe(subject.name, () => defineTests(subject));
}

export type Stage = Awaited<ReturnType<typeof createStage>>;

export interface StageOptions {
  /** The user's settings let every tool run. */
  readonly permissive?: boolean;
  /** Another stage's, to have two harnesses share a home and a project. Each keeps a model of its own. */
  readonly sandbox?: Sandbox;
}

/** A user's machine in small: a throwaway home, a git repository, one real harness, and a mock model for it. */
export async function createStage(test: TestContext, subject: Subject, options: StageOptions = {}) {
  const { harness, recipe } = subject;
  const { sandbox = createProject(test), permissive = false } = options;
  const model = await startMockModel(test, recipe.sideAnswer);
  const { home, cwd, surroundings } = sandbox;
  const writeSettings = (files: Settings['files'] = {}) => {
    for (const [file, content] of Object.entries(files)) {
      sandbox.write(path.resolve(home, file), typeof content === 'string' ? content : JSON.stringify(content));
    }
  };

  const cache = path.join(installFolder, subject.name, 'cache');
  const settings = recipe.setUp({ url: model.url, home, cwd, cache, permissive });
  writeSettings(settings.files);
  putOnPath(sandbox, subject, settings.env);

  return {
    sandbox,
    model,
    writeSettings,

    /** One unattended turn of the real harness. */
    run(task: Partial<HeadlessTask> & { prompt: string }) {
      const extraArgs = permissive ? recipe.permissiveArgs : undefined;
      const usual = { surroundings, model: recipe.model, access: 'default', extraArgs } as const;
      return runHeadless(harness, { ...usual, ...task }, { timeoutMs: RUN_LIMIT_MS });
    },

    /** Runs one of our executables. Not `sandbox.run`, which would block the mock model in this process. */
    kit: (name: string, args: string[]) => sandbox.start(name, args).ended,

    /** The newest turn that the model was asked for. */
    lastRequest() {
      const request = model.requests.at(-1);
      assert.ok(request, 'No request reached the model.');
      return request;
    },
  };
}

function createProject(test: TestContext): Sandbox {
  const sandbox = createSandbox(test);
  for (const program of SYSTEM_PROGRAMS) sandbox.provide(program);
  Object.assign(sandbox.env, { LANG: 'C.UTF-8', SHELL: '/bin/bash', TERM: 'xterm-256color' });
  sandbox.write('README.md', '# Shop\n');
  sandbox.git(['init', '--quiet']);
  sandbox.git(['add', '.']);
  sandbox.git(['commit', '--quiet', '--message', 'Start']);
  return sandbox;
}

/** The recipe's variables are set here, so that two harnesses on one stage cannot clash. The caller's own win. */
function putOnPath(sandbox: Sandbox, { name, harness, recipe }: Subject, env: Settings['env'] = {}): void {
  const executable = path.join(installFolder, name, recipe.executable);
  const defaults = Object.entries(env).map(
    ([variable, value]) => `[ -n "\${${variable}+set}" ] || export ${variable}=${commandLine([value])}`,
  );
  const runtime = recipe.needsNode24 ? node24 : recipe.runtime && path.join(installFolder, name, recipe.runtime);
  const command = commandLine(runtime ? [runtime, executable] : [executable]);
  const script = ['#!/bin/sh', ...defaults, `exec ${command} "$@"`, ''].join('\n');
  fs.writeFileSync(path.join(sandbox.binFolder, harness.command), script, { mode: 0o755 });
}
