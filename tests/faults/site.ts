import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { handoffFolders } from '../../tools/handoff/store/catalog.ts';
import { checkView } from '../../tools/handoff/store/verify.ts';
import { turnsOf, withView } from '../../tools/handoff/store/view.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { foldersInScope, listAll } from '../../tools/review/store/locate.ts';
import { readReview } from '../../tools/review/store/read.ts';
import { commitFiles, initRepository } from '../support/repository.ts';
import { createSandbox } from '../support/sandbox.ts';

const DEBRIS = /\.(?:tmp|next|new)$|intent\.json$|(?:^|\/)(?:staging|locks|tmp)\/.|[/.]lock\//;

export const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$/m;

export type Site = ReturnType<typeof createSite>;

/** A sandbox with its runtime state under the root, so that one disk holds all that is stored. */
export function createSite(test: TestContext) {
  const sandbox = createSandbox(test);
  sandbox.env.AGENT_HANDOFF_STATE_DIR = path.join(sandbox.root, 'state');
  const succeed = (executable: string, ...args: string[]) => {
    const run = sandbox.run(executable, args);
    assert.equal(run.status, 0, `${args.join(' ')}: ${run.stderr}${run.stdout}`);
    return run;
  };

  return {
    ...sandbox,
    state: sandbox.env.AGENT_HANDOFF_STATE_DIR,
    succeed,

    /** Writes the session "s1" with these turns, and returns the arguments that build it. */
    buildOf(texts: string[], name = 'session.jsonl') {
      const records = texts.map((text, index) => ({ session: 's1', role: index % 2 ? 'assistant' : 'user', text }));
      const lines = records.map((record) => `${JSON.stringify(record)}\n`);
      return ['build', '--source', sandbox.write(path.join(sandbox.folder, name), lines.join(''))];
    },

    /** The store's only handoff, if it has one. Throws unless every byte of it verifies. */
    handoff() {
      const [folder, ...others] = handoffFolders(findHome(sandbox.surroundings));
      assert.deepEqual(others, []);
      if (folder === undefined) return undefined;
      return withView(folder, (view) => {
        checkView(view);
        const live = [...turnsOf(view, view.manifest.timeline.live)].map(({ text }) => text);
        const stored = [...turnsOf(view)].map(({ seq, text }) => ({ seq, text }));
        return { ...view.manifest, folder, live, stored };
      });
    },

    /** Makes the working folder a repository with an edit to review. */
    makeChange() {
      initRepository(sandbox);
      commitFiles(sandbox, { 'cart.py': 'total = 0\n' });
      sandbox.write('cart.py', 'total = 1\n');
    },

    /** Whatever a program keeps only while it is at work. */
    debris: () => namesUnder(sandbox.folder).filter((name) => DEBRIS.test(name)),
  };
}

export function reviewsOf(site: Site) {
  const { reviews, unreadable } = listAll(foldersInScope(findHome(site.surroundings), false));
  assert.deepEqual(unreadable, []);
  return reviews.map(({ folder }) => readReview(folder));
}

export const activeReview = (site: Site) => reviewsOf(site).find(({ review }) => review.status !== 'completed');

export const namesUnder = (folder: string) => fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();

export const numbered = (label: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${label} ${index + 1}`);
