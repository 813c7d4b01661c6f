import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { RunOptions, Sandbox } from '../support/sandbox.ts';
import { seededChoice } from './seeded-choice.ts';

/** For each test. */
const KILLS = Number(process.env.FAULT_KILLS ?? 6);
/** Some moments lie past the end of the work, so that acknowledged runs come between the killed ones. */
const MOMENTS_PER_STEP = 1.25;
const TRIPWIRE = fileURLToPath(new URL('tripwire.cjs', import.meta.url));

export function createKiller(test: TestContext, sandbox: Sandbox) {
  const below = seededChoice(test.name);
  const report = path.join(sandbox.folder, 'tripwire.json');
  const stepsOfVerb = new Map<string, number>();
  const landings: { verb: string; action: string }[] = [];

  return {
    below,
    hasKillsLeft: () => landings.length < KILLS,

    /** Runs a verb and kills it at a random step. True if it got to the end. A verb's first run only counts its steps. */
    attempt(executable: string, args: string[], options: RunOptions = {}) {
      const [verb] = args;
      const steps = stepsOfVerb.get(verb);
      const env = tripwireAt(steps === undefined ? 0 : 1 + below(Math.ceil(steps * MOMENTS_PER_STEP)), report);
      const run = sandbox.run(executable, args, { ...options, env: { ...options.env, ...env } });
      const seen = JSON.parse(fs.readFileSync(report, 'utf8'));
      if (run.status === null) {
        landings.push({ verb, action: seen.action });
        return false;
      }
      assert.equal(run.status, 0, `${args.join(' ')}, after ${landings.length} kills: ${run.stderr}${run.stdout}`);
      stepsOfVerb.set(verb, Math.max(steps ?? 0, seen.steps));
      return true;
    },

    sayWhereKillsLanded() {
      test.diagnostic(`${landings.length} kills in: ${tally(landings.map(({ verb }) => verb))}`);
      test.diagnostic(`at: ${tally(landings.map(({ action }) => action))}`);
    },
  };
}

/** The variables under which a program is killed at this step, counted from 1. */
export function tripwireAt(step: number, report: string) {
  return {
    NODE_OPTIONS: `--require ${JSON.stringify(TRIPWIRE)}`,
    TRIPWIRE_REPORT: report,
    TRIPWIRE_STEP: String(step),
  };
}

function tally(names: string[]) {
  const distinct = [...new Set(names)].sort();
  return distinct.map((name) => `${name} ${names.filter((other) => other === name).length}`).join(', ');
}
