// Every verb and flag of a release, as a program would use it.
import fs from 'node:fs';
import path from 'node:path';
import { createShop } from './shop.ts';

/** Each line is run in turn, with the file after `<` as its input. A function prepares the next one. */
export const TOUR = [
  'handoff sessions --all --harness claude-code --limit 5',
  'handoff capture --all',
  'handoff build aaaa --goal Tax --max-bytes 9000',
  'handoff build --source ../notes.txt --session notes --project p --harness other --model m',
  'handoff build --rebuild notes',
  'handoff build --source none',
  'handoff list',
  'handoff show aaaa',
  'handoff show aaaa --turns 1..9',
  'handoff show aaaa --tools',
  'handoff show aaaa --user',
  'handoff show aaaa --max-bytes 2000',
  'handoff show none',
  'handoff search tax --project work --limit 5',
  'handoff verify aaaa',
  'handoff verify --all',
  'handoff gate aaaa',
  'handoff continue aaaa',
  'handoff continue aaaa --to codex --model m --effort high --note Hurry --dry-run',
  'handoff continue aaaa --to claude-code --native --no-launch',
  'handoff continue aaaa --to claude-code --headless --cwd .',
  'handoff continue aaaa --summarize',
  'handoff result --task T --status partial --summary Begun --base HEAD --from aaaa --diff',
  'handoff result --task T --status failed --summary Stuck --output ../result.json',
  'handoff rename notes q',
  'handoff retitle notes Notes',
  'handoff remove notes',
  'handoff config set maxRounds 4',
  'handoff config',
  'handoff config unset maxRounds',
  ({ write }) => write('handoff.config.json', '{ "root": "../store" }'),
  'handoff config trust',

  'handoff-runtime policy',
  'handoff-runtime evaluate -- git push',
  'handoff-runtime evaluate --risk R1 --target cart.js',
  'handoff-runtime evaluate --risk R0 --target ../home/.ssh/id_rsa',
  'handoff-runtime authorize --risk R2 --for 10m -- git push',
  'handoff-runtime policy',
  'handoff-runtime run --timeout 60 -- git status',
  'handoff-runtime run -- git frobnicate',
  'handoff-runtime run -- no-such-program',
  'handoff-runtime job --session each --each ../list.txt --jobs 2 --idempotent -- git rev-parse {}',
  'handoff-runtime status --session each',
  'handoff-runtime resume --session each --skip',
  'handoff-runtime status --session none',
  'handoff-runtime policy --policy ../policy.json',
  'handoff-runtime evaluate --policy ../policy.json -- git tag one',
  'handoff-runtime run --risk R0 --op read --target cart.js --policy ../policy.json',
  'handoff-runtime authorize --risk R1 --target ../outside.txt --policy ../policy.json',
  'handoff-runtime hook --harness claude-code --policy ../policy.json < push.json',
  'handoff-runtime job --session planned --plan ../plan.json --policy ../policy.json',
  'handoff-runtime resume --session planned --plan ../plan.json --retry --policy ../policy.json',
  'handoff-runtime job --session slow --each ../list.txt --risk R1 --timeout 1 -- node ../waits.js {}',
  'handoff-runtime job --session drill --steps 3 --fail-at 2',
  'handoff-runtime resume --session drill --steps 3',
  'handoff-runtime log --last 20',
  'handoff-capabilities check',
  'handoff-capabilities list',
  'handoff-capabilities check none --registry KIT/capability-registry.json',
  'handoff-capabilities list --registry KIT/capability-registry.json',

  'handoff-qa consent grant --global',
  'handoff-qa consent status',
  'handoff-qa brief --base HEAD --include-working-tree --require-consent',
  'handoff-qa report --base HEAD --include-working-tree --output ../report',
  'handoff-qa report --base HEAD --include-working-tree --handoff --output ../envelope',
  'handoff-qa read FILE --sha256 SHA --bytes BYTES --offset 0',
  'handoff-qa check REPORT',
  'handoff-qa brief --base HEAD --head HEAD --max-bytes 900',
  'handoff-qa report --base HEAD --head HEAD --require-consent --handoff --max-bytes 9000',
  'handoff-qa consent revoke --global',

  'handoff-review start --goal Tax --criterion Rounded --from aaaa --as dev',
  'handoff-review next --as rev',
  'handoff-review claim --minutes 5 --as rev',
  'handoff-review release --as rev',
  'handoff-review brief --round 1',
  'handoff-review pass --as dev',
  'handoff-review fail --issue Cents --notes Close --round 1 --as rev',
  'handoff-review feedback --as dev',
  'handoff-review note --scope evidence Tried --as dev',
  'handoff-review evidence',
  'handoff-review close --as dev',
  'handoff-review list --all',
  'handoff-review reopen REVIEW --as dev',
  ({ edit }) => edit(),
  'handoff-review revision --resolve FINDING=Rounded --as dev',
  'handoff-review pass --notes Good --verified AC1=Seen --as rev',
  'handoff-review status',
  'handoff-review export',
  'handoff-review complete --as dev',
  'handoff-review verify --all',
  'handoff-review start --new --files *.js --parent REVIEW --base HEAD --check true --as dev',
  'handoff-review next --all --as rev',
  'handoff-review claim --as rev',
  'handoff-review release --force --as dev',
  'handoff-review fail --findings - --as rev < nit.json',
  ({ edit }) => edit(),
  'handoff-review revision --force --no-run --as dev',
  'handoff-review fail --issue Still --reopen NIT --round 2 --as rev',
  'handoff-review waive NIT --note Fine --as rev',
  ...['status', 'list', 'brief', 'evidence', 'export', 'verify', 'pass --round 1', 'close'].map(
    (verb) => `handoff-review ${verb} --as dev`,
  ),
  'handoff-review start --new --reviewer claude-code --model m --effort high --timeout 60 --no-run --as dev',
  'handoff-review close --as dev',
  'handoff-review start --new --reviewer-command passes --no-run --as dev',
  'handoff-review run --implementer claude-code --model m --effort high --timeout 60 --as dev',
  'handoff-review run --implementer-command true',

  'handoff-kit install --harness claude-code --dry-run',
  'handoff-kit install --harness claude-code --hooks --guard',
  'handoff-kit verify --harness claude-code',
  'handoff-kit doctor --harness claude-code',
  'handoff-kit update --harness claude-code',
  'handoff-kit remove --harness claude-code',
  'handoff-kit hook capture --harness claude-code < end.json',
  ...['install', 'update', 'remove'].map(
    (verb) => `handoff-kit ${verb} --project --harness claude-code --hooks --guard --force --dry-run`,
  ),
  ...['verify', 'doctor'].map((verb) => `handoff-kit ${verb} --project`),
  ...['install', 'update', 'verify', 'doctor', 'remove'].map((verb) => `handoff-kit ${verb} --skills-dir ../skills`),
];

const INPUTS = {
  'notes.txt': 'user: Take notes.\nassistant: Taken.\n',
  'list.txt': 'HEAD\nnothing\n',
  'waits.js': 'setTimeout(() => {}, 60_000);',
  'policy.json': { command_rules: [{ risk: 'R2', reason: 'is ours', commands: ['git tag', 'git push'] }] },
  'plan.json': { steps: [{ id: 'look', command: ['git', 'rev-parse', 'nothing'] }] },
  'push.json': { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git push' } },
  'end.json': { hook_event_name: 'SessionEnd', session_id: 'aaaa' },
  'nit.json': [{ severity: 'nit', expected: 'A name', actual: 'A number' }],
};

/** The words of the tour that stand for what an earlier step printed. */
const PRINTED = {
  REVIEW: /\b(R-[0-9a-f]{8})/,
  FINDING: /\b(F-[0-9a-f]{8})/,
  NIT: /"(F-[0-9a-f]{8})"[^{}]*"nit"/,
  FILE: /"([^"]+review-evidence\.txt)"/,
  SHA: /review-evidence\.txt",\s*"sha256":\s*"(\w+)/,
  BYTES: /review-evidence\.txt",[^}]*"bytes":\s*(\d+)/,
  REPORT: /"([^"]+report\.md)"/,
};

/** What each step gave with the package in the folder `kit`. */
export function takeTour(t, kit: string) {
  const shop = createShop(t);
  for (const [name, input] of Object.entries(INPUTS)) {
    shop.write(`../${name}`, typeof input === 'string' ? input : JSON.stringify(input));
  }
  const values = { KIT: kit };
  return TOUR.flatMap((step) => {
    if (typeof step === 'function') return step(shop) && [];
    const [line, inputFile] = step.split(' < ');
    const input = inputFile && fs.readFileSync(path.join(shop.folder, inputFile));
    const [name, ...words] = line.split(' ').map((word) => word.replace(/^[A-Z]{3,}/, (key) => values[key] ?? key));
    const { status, stdout } = shop.run(name, ['--json', ...words], { kit, input });
    for (const [key, pattern] of Object.entries(PRINTED)) values[key] ??= pattern.exec(stdout)?.[1];
    return { step, status, answer: JSON.parse(stdout || 'null') };
  });
}
