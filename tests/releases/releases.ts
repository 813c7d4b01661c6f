// Each release is built from this repository's own history, so that the tests run the very program that users have.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { repositoryRoot } from '../support/sandbox.ts';

const COMMITS = { '0.1.0': 'cb7ac8af' };
const BUILDS = path.join(repositoryRoot, 'node_modules/.cache/releases');

export const RELEASES = Object.entries(COMMITS).map(([version, commit]) => ({
  version,
  skip: !hasCommit(commit) && 'needs the git history',
  /** The folder of the built package. */
  built: () => build(commit),
}));

function hasCommit(commit: string) {
  return spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: repositoryRoot }).status === 0;
}

/** With today's development tools, which it finds in the folders above it. */
function build(commit: string) {
  const folder = path.join(BUILDS, commit);
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(BUILDS, { recursive: true });
  const draft = fs.mkdtempSync(`${folder}-`);
  const input = execFileSync('git', ['archive', commit], { cwd: repositoryRoot, maxBuffer: 1 << 28 });
  execFileSync('tar', ['-x'], { cwd: draft, input });
  execFileSync(process.execPath, ['--import=tsx', 'scripts/build.ts'], { cwd: draft });
  // Another test file may have been building it too.
  if (fs.existsSync(folder)) fs.rmSync(draft, { recursive: true });
  else fs.renameSync(draft, folder);
  return folder;
}
