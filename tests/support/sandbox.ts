import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';

export const repositoryRoot = fileURLToPath(new URL('../..', import.meta.url));

const { bin } = JSON.parse(fs.readFileSync(path.join(repositoryRoot, 'package.json'), 'utf8'));

export const fixture = (...parts: string[]) => path.join(repositoryRoot, 'tests/fixtures', ...parts);

export const executable = (name: string, kit = repositoryRoot) => path.join(kit, bin[name]);

export interface RunOptions {
  cwd?: string;
  /** Added to the sandbox's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string | Buffer;
  /** The folder of another build of the package, to run in the place of this one. */
  kit?: string;
}

export type Sandbox = ReturnType<typeof createSandbox>;

/** A throwaway home, store and working folder, with an environment built from nothing. Removed when the test ends. */
export function createSandbox(test: Pick<TestContext, 'after'>) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'handoff-kit-test-')));
  test.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  const made = (name: string) => fs.mkdirSync(path.join(folder, name), { recursive: true }) as string;
  const [home, cwd, binFolder, temp] = [made('home'), made('work'), made('bin'), made('tmp')];
  const root = path.join(folder, 'store');
  const state = path.join(folder, 'state');
  const env = {
    HOME: home,
    PATH: binFolder,
    TMPDIR: temp,
    HANDOFFS_ROOT: root,
    AGENT_HANDOFF_STATE_DIR: state,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const spawnOptions = (options: RunOptions) => ({ cwd: options.cwd ?? cwd, env: { ...env, ...options.env } });

  const sandbox = {
    folder,
    home,
    cwd,
    root,
    state,
    /** The only folder on PATH, so no agent program of this machine can be found. */
    binFolder,
    env,
    surroundings: { cwd, env, platform: process.platform },

    /** Puts system programs on the sandbox's PATH. False if one is not installed. */
    provide(...programs: string[]) {
      return programs.every((name) => {
        const found = name === 'node' ? process.execPath : findSystemProgram(name);
        const link = path.join(binFolder, name);
        if (found && !fs.existsSync(link)) fs.symlinkSync(found, link);
        return found !== undefined;
      });
    },

    /** Writes a file, by default under the working folder, and returns its path. */
    write(file: string, content: string | Buffer) {
      const target = path.resolve(cwd, file);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, content);
      return target;
    },

    /** Runs one of the package's built executables to its end. */
    run(name: string, args: string[], options: RunOptions = {}) {
      const { status, stdout, stderr } = spawnSync(process.execPath, [executable(name, options.kit), ...args], {
        ...spawnOptions(options),
        input: options.input,
        encoding: 'utf8',
        maxBuffer: 1 << 28,
      });
      return { status, stdout, stderr, json: () => JSON.parse(stdout) };
    },

    /** Starts an executable, for tests that kill it or run several at once. */
    start(name: string, args: string[], options: RunOptions = {}) {
      const child = spawn(process.execPath, [executable(name, options.kit), ...args], spawnOptions(options));
      const output = { stdout: '', stderr: '' };
      for (const stream of ['stdout', 'stderr'] as const) {
        child[stream].setEncoding('utf8').on('data', (text) => {
          output[stream] += text;
        });
      }
      child.stdin.end(options.input);
      const ended = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
        child.on('close', (status) => resolve({ status, ...output }));
      });
      return { child, output, ended };
    },

    /** Runs git, and returns its trimmed output or throws. */
    git(args: string[], options: RunOptions = {}) {
      const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
      const run = spawnSync('git', [...identity, ...args], { ...spawnOptions(options), encoding: 'utf8' });
      if (run.status !== 0) throw new Error(`git ${args.join(' ')}: ${run.error ?? run.stderr}`);
      return run.stdout.trim();
    },
  };
  sandbox.provide('node', 'git', 'sh');
  return sandbox;
}

export function findSystemProgram(name: string) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}
