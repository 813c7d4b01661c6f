import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { commitFiles, initRepository } from '../support/repository.ts';
import { createSandbox, type RunOptions } from '../support/sandbox.ts';

export const CART = [
  'export function total(items) {',
  '  let sum = 0;',
  '  for (const item of items) sum += item.price;',
  '  return sum;',
  '}',
  '',
].join('\n');

export const FINDING = {
  severity: 'major',
  expected: 'A discount',
  actual: 'The full price',
  file: 'cart.js',
  line: 3,
};

export type Desk = ReturnType<typeof createDesk>;

/** A repository with one commit and one uncommitted edit, and `handoff-review` for a developer and a reviewer. */
export function createDesk(test: TestContext, settings?: object) {
  const sandbox = createSandbox(test);
  const repository = initRepository(sandbox);
  commitFiles(sandbox, { 'cart.js': CART, 'README.md': '# Shop\n' });
  sandbox.write('cart.js', CART.replace('item.price', 'item.price * item.count'));
  if (settings)
    sandbox.write(path.join(sandbox.home, '.config/handoff-kit/handoff.config.json'), JSON.stringify(settings));

  const as = (actor: string) => {
    const attempt = (args: string[], options: RunOptions = {}) =>
      sandbox.run('handoff-review', ['--json', ...args], {
        ...options,
        env: { HANDOFF_AGENT_ID: actor, ...options.env },
      });
    const expect = (status: number, args: string[], options?: RunOptions) => {
      const run = attempt(args, options);
      assert.equal(run.status, status, `${args.join(' ')}: ${run.stderr}${run.stdout}`);
      return run.json();
    };
    return Object.assign((...args: string[]) => expect(0, args), {
      expect,
      /** Asserts the exit code, and that the message says why. */
      refused(status: number, message: RegExp, ...args: string[]) {
        const failure = expect(status, args);
        assert.match(failure.message, message);
        return failure;
      },
      start: (...args: string[]) =>
        sandbox.start('handoff-review', ['--json', ...args], { env: { HANDOFF_AGENT_ID: actor } }),
    });
  };
  const [developer, reviewer] = [as('dev'), as('rev')];

  return {
    sandbox,
    repository,
    as,
    developer,
    reviewer,
    /** Fails the round, and returns the ids of the findings that are then open. */
    fail(...findings: object[]): string[] {
      const review = reviewer.expect(0, ['fail', '--findings', '-'], { input: JSON.stringify(findings) });
      return review.findings.filter(({ status }) => status === 'open').map(({ id }) => id);
    },
    append: (file: string, text: string) => fs.appendFileSync(path.join(sandbox.cwd, file), text),
    /** The review's folder in the store. */
    folderOf(id: string) {
      const reviews = path.join(sandbox.root, 'reviews');
      return path.join(reviews, fs.readdirSync(reviews)[0], id);
    },
  };
}
