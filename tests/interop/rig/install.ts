import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { unlessMissing } from '../../../tools/lib/errors/errors.ts';
import { sha256 } from '../../../tools/lib/seal/sha256.ts';
import { repositoryRoot } from '../../support/sandbox.ts';
import type { Subject } from './recipe.ts';

const NODE_PINS = fileURLToPath(new URL('../node', import.meta.url));
const NPM_CI = ['npm', 'ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
const STAMP = 'installed.sha256';

export const installFolder = path.resolve(
  process.env.HANDOFF_INTEROP_DIR || path.join(repositoryRoot, 'node_modules/.cache/interop'),
);

export const node24 = path.join(installFolder, `node/node_modules/node-linux-${process.arch}/bin/node`);

/** Installs each harness from its own lock file, unless that very version is already there. */
export function install(subjects: readonly Subject[]): void {
  if (subjects.some(({ recipe }) => recipe.needsNode24)) installPinned(NODE_PINS, [NPM_CI]);
  for (const { folder, recipe } of subjects) {
    installPinned(folder, recipe.afterInstall ? [NPM_CI, recipe.afterInstall] : [NPM_CI]);
  }
}

function installPinned(source: string, commands: readonly (readonly string[])[]): void {
  const target = path.join(installFolder, path.basename(source));
  const pins = fs
    .readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => !file.endsWith('.ts') && fs.statSync(path.join(source, file)).isFile())
    .sort();
  const stamp = sha256(
    JSON.stringify([commands, pins.map((file) => fs.readFileSync(path.join(source, file), 'utf8'))]),
  );
  if (unlessMissing(() => fs.readFileSync(path.join(target, STAMP), 'utf8')) === stamp) return;

  console.error(`Installing ${path.basename(source)} into ${target}`);
  fs.rmSync(path.join(target, STAMP), { force: true });
  for (const file of pins) fs.cpSync(path.join(source, file), path.join(target, file));
  for (const [program = '', ...args] of commands) {
    const { status, error } = spawnSync(program, args, { cwd: target, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed in ${target}. ${error?.message ?? ''}`);
  }
  fs.writeFileSync(path.join(target, STAMP), stamp);
}
