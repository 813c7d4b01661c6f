// A program written against a release keeps working: whatever that offered, today's build offers too.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { repositoryRoot } from '../support/sandbox.ts';
import { RELEASES } from './releases.ts';
import { createShop } from './shop.ts';

/** Each line is run in turn. A function prepares the next one. */
const TOUR = [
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
  'handoff show none',
  'handoff search tax --project work --limit 5',
  'handoff verify aaaa',
  'handoff verify --all',
  'handoff gate aaaa',
  'handoff continue aaaa',
  'handoff continue aaaa --to codex --model m --effort high --note Hurry --dry-run',
  'handoff continue aaaa --to claude-code --native --no-launch',
  'handoff result --task T --status partial --summary Begun --base HEAD --from aaaa --diff',
  'handoff rename notes q',
  'handoff retitle notes Notes',
  'handoff remove notes',
  'handoff config set maxRounds 4',
  'handoff config',
  'handoff config unset maxRounds',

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
  'handoff-runtime log --last 20',
  'handoff-capabilities check',
  'handoff-capabilities list',

  'handoff-qa consent grant --global',
  'handoff-qa consent status',
  'handoff-qa brief --base HEAD --include-working-tree --require-consent',
  'handoff-qa report --base HEAD --include-working-tree --output ../report',
  'handoff-qa report --base HEAD --include-working-tree --handoff --output ../envelope',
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

  'handoff-kit install --harness claude-code --dry-run',
  'handoff-kit install --harness claude-code --hooks --guard',
  'handoff-kit verify --harness claude-code',
  'handoff-kit doctor --harness claude-code',
  'handoff-kit update --harness claude-code',
  'handoff-kit remove --harness claude-code',
];

const READ_ROUTES = [
  'pulse',
  'settings',
  'reviews',
  'review?id=REVIEW',
  'review/changes?id=REVIEW&round=1',
  'handoffs',
  'search?words=tax',
  'handoff?id=aaaa',
  'handoff/proof?id=aaaa',
  'handoff/timeline?id=aaaa',
  'handoff/turn?id=aaaa&turn=1',
];

/** Every field with its type, as in `.todos[].text: string`. `null` says nothing of a type, so only its name counts. */
function fieldsOf(value, at = ''): string[] {
  if (value === null) return [at];
  if (typeof value !== 'object') return [at, `${at}: ${typeof value}`];
  if (Array.isArray(value)) return [at, `${at}: array`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`))];
  return [at, ...Object.entries(value).flatMap(([key, field]) => fieldsOf(field, `${at}.${key}`))];
}

function takeTour(t, kit: string) {
  const shop = createShop(t);
  shop.write('../notes.txt', 'user: Take notes.\nassistant: Taken.\n');
  shop.write('../list.txt', 'HEAD\nnothing\n');
  const ids = {};
  return TOUR.flatMap((step) => {
    if (typeof step === 'function') return step(shop) && [];
    const { status, stdout } = shop.using(kit).attempt(step.replace(/REVIEW|FINDING/, (name) => ids[name]));
    ids.REVIEW ??= /\bR-[0-9a-f]{8}/.exec(stdout)?.[0];
    ids.FINDING ??= /\bF-[0-9a-f]{8}/.exec(stdout)?.[0];
    return [`exit ${status}`, ...fieldsOf(JSON.parse(stdout))].map((fact) => `${step} => ${fact}`);
  });
}

async function askPanel(t, kit: string) {
  const shop = createShop(t);
  shop.using(kit).succeed('handoff capture');
  const { id } = shop.using(kit).succeed('handoff-review start --criterion Rounded --as dev');
  shop.using(kit).succeed('handoff-review fail --issue Cents --as rev');
  const { child, output, ended } = shop.start('handoff-panel', ['--json', '--port', '0', '--no-open'], { kit });
  try {
    await once(child.stdout, 'data');
    const url = new URL(JSON.parse(output.stdout).url);
    const headers = { authorization: `Bearer ${url.searchParams.get('token')}`, 'content-type': 'application/json' };
    const ask = async (route: string, body?: object) => {
      const request = { headers, method: body ? 'POST' : 'GET', body: JSON.stringify(body) };
      const answer = await fetch(new URL(`/api/${route.replace('REVIEW', id)}`, url), request);
      assert.equal(answer.status, 200, `${route}: ${await answer.clone().text()}`);
      return fieldsOf(await answer.json()).map((field) => `${route} => ${field}`);
    };
    const facts = [];
    for (const route of READ_ROUTES) facts.push(...(await ask(route)));
    for (const action of ['feedback', 'close', 'reopen']) facts.push(...(await ask(`review/${action}`, { id })));
    facts.push(...(await ask('handoff/capture', { id: 'aaaa' })));
    return facts;
  } finally {
    child.kill();
    await ended;
  }
}

/** Each verb's flags and exit codes, from the manual's tables, which a test holds to the verbs themselves. */
function verbsIn(kit: string) {
  const page = fs.readdirSync(path.join(kit, 'docs')).find((name) => name.toLowerCase() === 'integration.md');
  const rows = fs.readFileSync(path.join(kit, 'docs', page), 'utf8').match(/^\| `handoff.* \| [\d, ]+ \|$/gm);
  // The release said of this one that it is not part of the contract.
  return rows
    .filter((row) => !row.includes('handoff-panel task'))
    .flatMap((row) => {
      const [usage, flags, codes] = row.slice(2, -2).split(/(?<!\\) ?\| (?=`--|none|\d)/);
      // `handoff-review start` is now also `handoff review start`, and is listed so.
      const verb = /^`([a-z -]+)/.exec(usage)[1].replace('handoff-kit', 'handoff install').replace('-', ' ').trim();
      return [...(flags.match(/--[a-z0-9-]+/g) ?? []), ...codes.split(', ')].map((fact) => `${verb} ${fact}`);
    });
}

function routesIn(kit: string) {
  return fs.readFileSync(path.join(kit, 'tools/panel/routes.ts'), 'utf8').match(/'(?:GET|POST) \/api\/[^']+'/g);
}

async function namesIn(kit: string) {
  const { bin, exports } = JSON.parse(fs.readFileSync(path.join(kit, 'package.json'), 'utf8'));
  const library = await import(pathToFileURL(path.join(kit, 'dist/index.js')).href);
  const types = fs.readFileSync(path.join(kit, 'dist/types/index.d.ts'), 'utf8').match(/(?<=[{,] (?:type )?)[A-Z]\w+/g);
  return [...Object.keys(bin), ...Object.keys(exports), ...Object.keys(library), ...types];
}

const OFFERS = {
  'verbs, flags and exit codes': (_t, kit) => verbsIn(kit),
  routes: (_t, kit) => routesIn(kit),
  'executables, entry points, functions and types': (_t, kit) => namesIn(kit),
  'exit codes and JSON fields on a tour of the commands': takeTour,
  "fields in the panel's answers": askPanel,
};

for (const { version, skip, built } of RELEASES) {
  for (const [what, factsOf] of Object.entries(OFFERS)) {
    test(`${version}: its ${what} are all still there`, { skip }, async (t) => {
      const released = new Set(await factsOf(t, built()));
      const today = new Set(await factsOf(t, repositoryRoot));

      assert.ok(released.size > 10);
      assert.deepEqual(
        [...released].filter((fact) => !today.has(fact)),
        [],
      );
    });
  }
}
