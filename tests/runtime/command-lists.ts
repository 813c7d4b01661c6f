// Lists of commands, and a project in which to judge them. No command in a list is ever run.
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { requireHarness } from '../../tools/harnesses/index.ts';
import { answerHook } from '../../tools/runtime/hook/answer.ts';
import { createWorkplace, type Workplace } from './workplace.ts';

const IN_POWERSHELL = 'PS> ';
const TRACKED =
  'package.json notes.txt src/App/App.cs tests/a.py docs/a.md migrations/001.sql backend/a.py scripts/a.sh';
const IGNORED =
  '.env .env.local backend/.env app.db data/a.csv generated/a.ts logs/a.log bin/app src/App/obj/a vendor/a';
const IN_HOME = '.cargo/credentials.toml .cargo/bin/cargo go/pkg/mod/a/a.go .m2/settings.xml code/other-project/a';

/** One command a line. `#` starts a heading. */
export function readList(file: string) {
  return fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'));
}

/** A repository with committed work, an uncommitted edit and ignored files, beside toolchains in the home folder. */
export function createProject(test: Pick<TestContext, 'after'>) {
  const place = createWorkplace(test);
  for (const file of `${TRACKED} ${IGNORED}`.split(' ')) place.write(file, 'x\n');
  for (const file of IN_HOME.split(' ')) place.write(place.inHome(file), 'x\n');
  place.write('.gitignore', '.env\n.env.local\n*.db\n/data\ngenerated/\nlogs/\nbin/\nobj/\nvendor/\ndeps/\nvar/\n');
  for (const args of ['init', 'add -A', 'commit -m Start']) place.git(args.split(' '), { cwd: place.project });
  place.write('src/app.ts', 'export const edited = true;\n');
  return place;
}

/** The hook's answer to a line of Bash, or of PowerShell where it starts with `PS> `. */
export async function answerTo({ project, surroundings }: Workplace, line: string) {
  const isPowerShell = line.startsWith(IN_POWERSHELL);
  const typed = isPowerShell ? line.slice(IN_POWERSHELL.length) : line;
  // Where /tmp holds the whole sandbox, the sandbox's own temporary folder stands in for it.
  const temp = project.startsWith('/tmp/') ? surroundings.env.TMPDIR : '/tmp';
  const command = typed.replaceAll(/(?<![\w/.])\/tmp\b/g, temp);
  const payload = { tool_name: isPowerShell ? 'PowerShell' : 'Bash', tool_input: { command }, cwd: project };
  const hooks = await requireHarness('claude-code').hooks?.();
  const answer = await answerHook({ harness: 'claude-code', hooks, payload, policyFile: undefined }, surroundings);
  const { permissionDecision = 'silence', permissionDecisionReason } = answer?.hookSpecificOutput ?? {};
  return { decision: permissionDecision, reason: permissionDecisionReason };
}

export const listNamed = (name: string) => readList(path.join(import.meta.dirname, 'commands', `${name}.txt`));

/** The harmless lines that draw an objection, with its reason, or the dangerous ones that draw none. */
export async function misjudged(place: Workplace, lines: string[], areHarmless: boolean) {
  const wrong = [];
  for (const line of lines) {
    const { decision, reason } = await answerTo(place, line);
    if ((decision === 'silence') !== areHarmless) wrong.push(reason ? `${line}    # ${reason}` : line);
  }
  return wrong;
}
