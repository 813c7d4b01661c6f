import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { createSandbox, type RunOptions, repositoryRoot } from '../support/sandbox.ts';

export const SKILL = 'agent-handoff-and-code-review';

export type Machine = ReturnType<typeof createMachine>;

/** A sandbox with the installer, and with ways to look at what it wrote. Paths are relative to the home folder. */
export function createMachine(test: TestContext) {
  const sandbox = createSandbox(test);
  const at = (...parts: string[]) => path.resolve(sandbox.home, ...parts);
  const read = (...parts: string[]) => fs.readFileSync(at(...parts), 'utf8');

  /** Runs a line as a harness would, through the shell. */
  const shell = (line: string, { cwd = sandbox.cwd, env, input }: RunOptions = {}) =>
    spawnSync('/bin/sh', ['-c', line], { cwd, env: { ...sandbox.env, ...env }, input, encoding: 'utf8' });

  const expect = (status: number, args: string[], options?: RunOptions) => {
    const run = sandbox.run('handoff-kit', args, options);
    assert.equal(run.status, status, `${args.join(' ')}: ${run.stderr}${run.stdout}`);
    return run;
  };

  return {
    sandbox,
    at,
    read,
    shell,
    expect,
    kit: (...args: string[]) => expect(0, args),
    readJson: (...parts: string[]) => JSON.parse(read(...parts)),
    write: (file: string, content: string | Buffer) => sandbox.write(at(file), content),

    /** The folders of skills that hold ours. */
    skillFolders(top = sandbox.home) {
      const skills = Object.keys(snapshot(top)).filter((file) => file.endsWith(`/${SKILL}/SKILL.md`));
      return skills.map((file) => path.dirname(path.dirname(file))).sort();
    },

    /** The built package as another release, in a folder of its own such as npx keeps. */
    release(version: string, files: Record<string, string> = {}) {
      const folder = path.join(sandbox.folder, `release-${version}`);
      const manifest = JSON.parse(fs.readFileSync(path.join(repositoryRoot, 'package.json'), 'utf8'));
      for (const name of [...manifest.files.filter((name) => !name.startsWith('!')), 'LICENSE']) {
        fs.cpSync(path.join(repositoryRoot, name), path.join(folder, name), { recursive: true, filter: isNotCached });
      }
      const written = { ...files, 'package.json': JSON.stringify({ ...manifest, version }) };
      for (const [name, content] of Object.entries(written)) sandbox.write(path.join(folder, name), content);
      const kit = (...args: string[]) => {
        const run = shell(`node ${folder}/dist/install.cjs ${args.join(' ')}`);
        assert.equal(run.status, 0, run.stderr);
      };
      return { folder, kit };
    },
  };
}

/** Every file under a folder, with what `describe` says of it: by default enough to show any write. */
export function snapshot(folder: string, describe = identity): Record<string, string> {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files
    .map((entry) => path.join(entry.parentPath, entry.name))
    .filter(isNotCached)
    .sort();
  return Object.fromEntries(paths.map((file) => [path.relative(folder, file), describe(file)]));
}

/** From 22.8, Node writes there whenever an executable runs. */
const isNotCached = (file: string) => !file.includes('/dist/compile-cache');

function identity(file: string) {
  const { ino, mtimeMs, size, mode } = fs.statSync(file);
  return [ino, mtimeMs, size, mode].join();
}
