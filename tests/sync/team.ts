// Homes that share nothing but a bare repository.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { readCatalog } from '../../tools/handoff/store/catalog.ts';
import { checkView } from '../../tools/handoff/store/verify.ts';
import { turnsOf, withView } from '../../tools/handoff/store/view.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { runInProcess } from '../support/in-process.ts';
import { commitFiles, initRepository } from '../support/repository.ts';
import { createSandbox } from '../support/sandbox.ts';

export const BRANCH = 'handoff-sync';
export const CART = 'export const total = (sum, discount) => sum - discount;\n';

export type Member = ReturnType<typeof createMember>;

export function createTeam(test: Pick<TestContext, 'after'>) {
  const host = createSandbox(test);
  const remote = path.join(host.folder, 'handoffs.git');
  host.git(['init', '--quiet', '--bare', remote]);
  const onRemote = (...args: string[]) => host.git(args, { cwd: remote });
  const [laptop, desktop, colleague] = ['laptop', 'desktop', 'colleague'].map((name) =>
    createMember(test, name, remote),
  );

  return {
    host,
    remote,
    onRemote,
    laptop,
    desktop,
    colleague,

    /** Changes the branch as anyone with access can. `change` gets the top of a checkout. */
    tamper(change: (top: string) => void) {
      const cwd = fs.mkdtempSync(path.join(host.folder, 'checkout-'));
      host.git(['clone', '--quiet', '--branch', BRANCH, remote, cwd]);
      change(cwd);
      host.git(['add', '--all', '--force'], { cwd });
      host.git(['commit', '--quiet', '--message', 'Tamper'], { cwd });
      host.git(['push', '--quiet'], { cwd });
    },

    /** Gives each member a clone of one project, under a name of its own. The laptop's has an edit to review. */
    cloneProject() {
      initRepository(host);
      commitFiles(host, { 'cart.js': CART, 'README.md': '# Shop\n' });
      for (const member of [laptop, desktop, colleague]) member.git(['clone', '--quiet', host.cwd, '.']);
      laptop.write('cart.js', CART.replace('sum - discount', 'sum * (1 - discount)'));
    },
  };
}

function createMember(test: Pick<TestContext, 'after'>, name: string, remote: string) {
  const sandbox = createSandbox(test);
  const configFile = path.join(sandbox.home, '.config/handoff-kit/handoff.config.json');
  const configure = (settings: object) => sandbox.write(configFile, JSON.stringify({ project: 'shop', ...settings }));
  configure({});
  sandbox.write(path.join(sandbox.home, '.gitconfig'), `[user]\nname = ${name}\nemail = ${name}@example.com\n`);
  const expect = async (status: number, ...words: string[]) => {
    const run = await runInProcess(sandbox, [...words, '--json']);
    assert.equal(run.status, status, `${name}: ${words.join(' ')}: ${run.stderr}${run.stdout}`);
    return run.json();
  };
  const syncWords = ['sync', remote, '--project', 'shop'];

  return {
    ...sandbox,
    configure,
    expect,
    syncWords,
    sync: (status = 0, ...flags: string[]) => expect(status, ...syncWords, ...flags),
    review: (...words: string[]) => expect(0, 'review', ...words),

    /** Stores a session of these turns, the user's and the agent's in turn. */
    build(session: string, texts: string[], project = 'shop') {
      const records = texts.map((text, index) => ({ session, role: index % 2 ? 'assistant' : 'user', text }));
      const lines = records.map((record) => `${JSON.stringify(record)}\n`);
      const source = sandbox.write(path.join(sandbox.folder, 'logs', `${session}.jsonl`), lines.join(''));
      return expect(0, 'build', '--source', source, '--project', project);
    },

    /** The turns of each handoff, by id. Throws unless every byte of each verifies. */
    handoffs() {
      const { handoffs, unreadable } = readCatalog(findHome(sandbox.surroundings));
      assert.deepEqual(unreadable, []);
      const textsIn = (folder: string) =>
        withView(folder, (view) => {
          checkView(view);
          return [...turnsOf(view, view.manifest.timeline.live)].map(({ text }) => text);
        });
      return Object.fromEntries(handoffs.map(({ id, folder }) => [id, textsIn(folder)]));
    },
  };
}

/** `new s1`, for each thing that a sync took in. */
export const outcomesOf = ({ received }) => received.map(({ outcome, id }) => `${outcome} ${id}`).sort();

export const idsOf = (items: { id: string }[]) => items.map(({ id }) => id).sort();

/** A machine's folder of a handoff or a review of "shop", in a checkout of the branch. */
export const entryIn = (top: string, machine: string, id: string) =>
  path.join(top, 'machines', machine, 'projects/shop', id.startsWith('R-') ? 'reviews' : 'handoffs', id);
