// Runs the real harnesses against a mock model, cut off from the network and from the user's home.
//
//   npm run test:interop -- [HARNESS...] [SUITE.test.ts...] [--test-name-pattern=REGEX]
//
// They are installed under node_modules/.cache/interop, or where HANDOFF_INTEROP_DIR says.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../tools/lib/errors/errors.ts';
import { repositoryRoot } from '../support/sandbox.ts';
import { install, installFolder } from './rig/install.ts';
import { isolated, isolationFault } from './rig/isolation.ts';
import { loadSubjects } from './rig/recipe.ts';

const SUITES_FOLDER = fileURLToPath(new URL('.', import.meta.url));

/** Not /tmp, which a harness's sandbox may write to: a home folder there would hide what the sandbox refuses. */
const RUNS_FOLDER = '/var/tmp';

try {
  process.exitCode = await runSuites(process.argv.slice(2));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

async function runSuites(args: string[]): Promise<number> {
  const isSuite = (name: string) => name.endsWith('.test.ts');
  const runnerOptions = args.filter((arg) => arg.startsWith('-'));
  const words = args.filter((arg) => !arg.startsWith('-'));
  const subjects = await loadSubjects(words.filter((word) => !isSuite(word)));
  const suites = (words.some(isSuite) ? words : fs.readdirSync(SUITES_FOLDER)).filter(isSuite);

  const fault = isolationFault();
  if (fault) throw new Error(`The interop suite cannot cut the harnesses off from the network.\n${fault}`);
  install(subjects);

  const runner = [process.execPath, '--import=tsx', '--test', '--test-reporter=spec', '--test-concurrency=1'];
  const files = suites.map((suite) => path.join(SUITES_FOLDER, path.basename(suite)));
  const home = fs.mkdtempSync(path.join(RUNS_FOLDER, 'handoff-kit-interop-'));
  try {
    const [program = '', ...rest] = isolated([...runner, ...runnerOptions, ...files], {
      HOME: home,
      TMPDIR: home,
      PATH: '/usr/bin:/bin',
      HANDOFF_INTEROP_DIR: installFolder,
      HANDOFF_INTEROP_HARNESSES: subjects.map(({ name }) => name).join(','),
    });
    return spawnSync(program, rest, { cwd: repositoryRoot, stdio: 'inherit' }).status ?? 1;
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}
