// The four files of a handoff have their own tests, in tests/handoff/verify.test.ts. These are all other sealed files.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { FLIPS, seededChoice } from './seeded-choice.ts';
import { createSite, namesUnder, type Site } from './site.ts';

const FAKE_TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const TESTED_ELSEWHERE = /\/s1\/(?:manifest|handoff|timeline)\.jsonl?$|\/cache\//;
const GATED = ['--risk', 'R2', '--', 'git', 'push'];

interface Kind {
  file: RegExp;
  /** A command that succeeds while the file is intact. */
  reader: string[];
  status: number;
  env?: Record<string, undefined>;
}

const review = (file: RegExp): Kind => ({ file, reader: ['handoff-review', 'verify', '--all'], status: 5 });
const job = (file: RegExp): Kind => ({ file, reader: ['handoff-runtime', 'resume', '--session', 'drill'], status: 5 });
const log = (file: RegExp): Kind => ({ file, reader: ['handoff-runtime', 'log'], status: 5 });

const KINDS: Record<string, Kind> = {
  "a review's events": review(/reviews\/.*events\.jsonl$/),
  "a review's head": review(/reviews\/.*head\.json$/),
  "a snapshot's pack": review(/reviews\/.*\.pack$/),
  "a snapshot's index": review(/reviews\/.*\.idx$/),
  "a review's secret commands": {
    file: /review-commands\/.*\.json$/,
    reader: ['handoff-review', 'revision', '--as', 'dev'],
    status: 5,
  },
  "a job's plan": job(/jobs\/drill\/plan\.json$/),
  "a job's journal": job(/jobs\/drill\/journal\.jsonl$/),
  "a job's checkpoint": job(/checkpoints\/drill\.json$/),
  "the runtime log's records": log(/state\/.*records\.jsonl$/),
  "the runtime log's head": log(/state\/.*head\.json$/),
  "an imported handoff's arrival": { file: /arrival\.json$/, reader: ['handoff', 'show', 's1'], status: 1 },
  'the authorizations': { file: /authorizations\.json$/, reader: ['handoff-runtime', 'evaluate', ...GATED], status: 5 },
  'the consent record': { file: /qa-consent\.json$/, reader: ['handoff-qa', 'consent', 'status'], status: 1 },
  'the trusted roots': {
    file: /trusted-roots\.json$/,
    reader: ['handoff', 'list'],
    status: 1,
    env: { HANDOFFS_ROOT: undefined },
  },
};

function writeEveryKind(site: Site) {
  const archive = path.join(site.folder, 'work.tar.gz');
  site.succeed('handoff', ...site.buildOf(['The goal']));
  site.succeed('handoff', 'export', 's1', '-o', archive);
  site.succeed('handoff', 'remove', 's1');
  site.succeed('handoff', 'import', archive);
  site.makeChange();
  site.succeed('handoff-review', 'start', '--as', 'dev', '--check', `test -n ${FAKE_TOKEN}`);
  site.succeed('handoff-review', 'pass', '--as', 'rev');
  site.write('cart.py', 'total = 2\n');
  site.succeed('handoff-runtime', 'job', '--session', 'drill', '--steps', '2');
  site.succeed('handoff-runtime', 'authorize', ...GATED);
  site.succeed('handoff-qa', 'consent', 'grant');
  site.write('handoff.config.json', JSON.stringify({ root: site.root }));
  site.succeed('handoff', 'config', 'trust');
}

/** Flips one bit at a time, at random places, and restores the file. */
function withFlips(file: string, below: (bound: number) => number, check: (place: string) => void) {
  const intact = fs.readFileSync(file);
  for (let flip = 0; flip < FLIPS; flip++) {
    const [damaged, offset] = [Buffer.from(intact), below(intact.length)];
    damaged[offset] ^= 1 << below(8);
    fs.writeFileSync(file, damaged);
    check(`${file}, byte ${offset}`);
  }
  fs.writeFileSync(file, intact);
}

test('a flipped bit is refused, and the file is named', async (t) => {
  const site = createSite(t);
  writeEveryKind(site);
  const files = namesUnder(site.folder).map((name) => path.join(site.folder, name));

  for (const [name, { file: pattern, reader, status, env }] of Object.entries(KINDS)) {
    await t.test(name, () => {
      const file = files.find((candidate) => pattern.test(candidate));
      const read = () => site.run(reader[0], reader.slice(1), { env });
      withFlips(file, seededChoice(name), (place) => {
        const run = read();
        assert.equal(run.status, status, `${place}: ${run.stderr}`);
        assert.ok(`${run.stdout}${run.stderr}`.includes(`${file} is damaged`), `${place}: ${run.stderr}`);
      });
      const intact = read();
      assert.equal(intact.status, 0, intact.stderr);
    });
  }

  await t.test('no sealed file was passed over', () => {
    const isSealed = (file: string) =>
      fs.lstatSync(file).isFile() && /"(?:seal|hash)":/.test(fs.readFileSync(file, 'latin1'));
    const tried = [TESTED_ELSEWHERE, ...Object.values(KINDS).map(({ file }) => file)];
    const untried = files.filter((file) => !tried.some((pattern) => pattern.test(file)));
    assert.deepEqual(untried.filter(isSealed), []);
  });
});

test('a flipped bit in a cache changes no result', (t) => {
  const site = createSite(t);
  const texts = ['The goal'];
  site.succeed('handoff', ...site.buildOf(texts));
  const listed = site.succeed('handoff', 'list', '--json').stdout;
  const cache = path.join(site.root, 'cache');
  const [checkpoint, listing] = namesUnder(cache).map((name) => path.join(cache, name));

  withFlips(listing, seededChoice('listing'), () =>
    assert.equal(site.succeed('handoff', 'list', '--json').stdout, listed),
  );
  withFlips(checkpoint, seededChoice('checkpoint'), () => {
    texts.push(`Turn ${texts.length}`);
    site.succeed('handoff', ...site.buildOf(texts));
    assert.deepEqual(site.handoff().live, texts);
  });
});
