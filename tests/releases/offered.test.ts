// A program written against a release keeps working: whatever that offered, today's build offers too.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createSandbox, repositoryRoot } from '../support/sandbox.ts';
import { RELEASES } from './releases.ts';
import { createShop } from './shop.ts';
import { TOUR, takeTour } from './tour.ts';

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

function factsOfTour(t, kit: string) {
  return takeTour(t, kit).flatMap(({ step, status, answer }) =>
    [`exit ${status}`, `code ${answer?.code}`, ...fieldsOf(answer)].map((fact) => `${step} => ${fact}`),
  );
}

async function callLibrary(t, kit: string) {
  const { cwd, env, saveSession } = createShop(t);
  const library = await import(pathToFileURL(path.join(kit, 'dist/index.js')).href);
  const calls = [
    ['readTranscript', saveSession(), {}],
    ['readTranscript', 'none', {}],
    ['captureTranscript', saveSession(), { session: 'tax', project: 'shop', goal: 'Tax', maxBytes: 9000 }],
    ['loadHandoff', 'shop/tax', {}],
    ['loadHandoff', 'none', {}],
    ['verifyHandoff', 'tax', {}],
    ['makeContinuationPrompt', 'tax', { to: 'codex', note: 'Hurry' }],
    ['buildHandoff', 'T', 'complete', 'Done', { tokensUsed: 5 }, { base: 'HEAD', diff: true, concerns: ['Cents'] }],
    ['gatherReviewEvidence', { base: 'HEAD', includeWorkingTree: true, maxBytes: 9000 }],
    ['evaluatePermission', { command: ['git', 'push'] }, {}],
    ['evaluatePermission', { target: 'cart.js', risk: 'R1' }, {}],
  ] as [string, ...object[]][];
  const facts = [];
  for (const [index, [name, ...args]] of calls.entries()) {
    const call = async () => library[name](...args.slice(0, -1), { ...args.at(-1), cwd, env });
    const outcome = await call().then(fieldsOf, ({ code }) => [`throws ${code}`]);
    facts.push(...outcome.map((fact) => `${name} (call ${index + 1}) => ${fact}`));
  }
  return facts;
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
    const facts = [];
    const asked = new Set();
    const ask = async (route: string, body?: object) => {
      const request = { headers, method: body ? 'POST' : 'GET', body: JSON.stringify(body) };
      const response = await fetch(new URL(`/api/${route.replace('REVIEW', id)}`, url), request);
      const answer = await response.json();
      assert.equal(response.status, 200, `${route}: ${JSON.stringify(answer)}`);
      asked.add(`'${request.method} /api/${route.split('?')[0]}'`);
      facts.push(...fieldsOf(answer).map((field) => `${request.method} ${route} => ${field}`));
      return answer;
    };
    for (const route of READ_ROUTES) await ask(route);
    for (const action of ['feedback', 'close', 'reopen']) await ask(`review/${action}`, { id });
    const [finding] = shop.using(kit).succeed('handoff-review evidence').revisionFindings;
    shop.edit();
    await ask('review/revision', { id, resolutions: [{ finding: finding.id, note: 'Rounded' }], force: true });
    shop.using(kit).succeed('handoff-review pass --notes Good --verified AC1=Seen --as rev');
    await ask('review/complete', { id });
    await ask('review/start', { goal: 'Tax', focus: 'Cents', criteria: ['Rounded'], base: 'HEAD', isNew: true });
    const automatic = shop.using(kit).succeed('handoff-review start --new --reviewer-command passes --no-run');
    await ask('review/run', { id: automatic.id });
    await ask('handoff/capture', { id: 'aaaa' });
    const { draftId } = await ask('continuation/preview', { sessionId: 'aaaa' });
    const choices = { sessionId: 'aaaa', draftId, harness: 'claude-code', model: 'm', supplement: 'Hurry' };
    for (const action of ['prompt', 'start']) await ask(`continuation/${action}`, choices);
    await ask('settings', { maxRounds: 4, readOnlyReviewer: true });
    return [...facts, ...asked];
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
      const verb = asListed(/^`([a-z -]+)/.exec(usage)[1]).replace(/ (?:grant|stop)$/, '');
      return [...(flags.match(/--[a-z0-9-]+/g) ?? []), ...codes.split(', ')].map((fact) => `${verb} ${fact}`);
    });
}

/** `handoff-review start` is now also `handoff review start`, and is listed so. */
function asListed(line: string) {
  return line
    .replace('handoff-kit', 'handoff install')
    .replace(/^handoff-/, 'handoff ')
    .trim();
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
  'executables, entry points, functions and types': (_t, kit) => namesIn(kit),
  'exit codes and JSON fields on a tour of the commands': factsOfTour,
  "fields and error codes in the library's results": callLibrary,
  'routes, and the fields in their answers,': askPanel,
};

for (const { version, skip, built } of RELEASES) {
  for (const [what, factsOf] of Object.entries(OFFERS)) {
    test(`${version}: its ${what} are all still there`, { skip }, async (t) => {
      const released = new Set(await factsOf(t, built()));
      const today = new Set(await factsOf(t, repositoryRoot));

      assert.ok(released.size > 10);
      if (factsOf === askPanel)
        assert.deepEqual(
          routesIn(built()).filter((route) => !released.has(route)),
          [],
        );
      assert.deepEqual(
        [...released].filter((fact) => !today.has(fact)),
        [],
      );
    });
  }

  test(`${version}: the tour uses each of its verbs and flags`, { skip }, () => {
    const used = TOUR.filter((step) => typeof step === 'string').map((step) => `${asListed(step)} `);
    const unused = verbsIn(built()).filter((fact) => {
      const [, verb, flag = ''] = /^(.*) (?:\d+|(--.*))$/.exec(fact);
      const isServe = verb === 'handoff panel serve';
      return !isServe && !used.some((step) => step.startsWith(`${verb} `) && step.includes(`${flag} `));
    });
    assert.deepEqual(unused, []);
  });

  test(`${version}: today's library has the type of its own`, { skip }, (t) => {
    const { write, cwd } = createSandbox(t);
    const typesOf = (kit: string) => `typeof import(${JSON.stringify(path.join(kit, 'dist/types/index.js'))})`;
    write('fits.mts', `export const fits = (today: ${typesOf(repositoryRoot)}): ${typesOf(built())} => today;`);
    const [tsc, typeRoots] = ['typescript/bin/tsc', '@types'].map((name) =>
      path.join(repositoryRoot, 'node_modules', name),
    );
    const flags = [
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--typeRoots',
      typeRoots,
      '--types',
      'node',
    ];

    const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, 'fits.mts'], { cwd, encoding: 'utf8' });

    assert.equal(status, 0, stdout);
  });
}
