import fs from 'node:fs';
import path from 'node:path';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { startReview } from '../../tools/review/developer/start.ts';
import { closeReview } from '../../tools/review/developer/steps.ts';
import { publish } from '../../tools/review/store/write.ts';
import { commitFiles, initRepository } from '../support/repository.ts';
import { type Bench, kit, measure, NODE_START } from './measure.ts';

export async function bench({ sandbox, scale, report }: Bench) {
  const reviews = 1_000 * scale;
  initRepository(sandbox);
  commitFiles(
    sandbox,
    Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`src/part${n}.js`, `export const n = ${n};\n`])),
  );
  sandbox.write('src/part0.js', 'export const n = -1;\n');
  const home = findHome(sandbox.surroundings);
  const { folder, review } = await startReview(home, { actor: 'dev', criteria: ['It counts down'] });

  // The others are real ledgers, but share this round, which saves a thousand snapshots.
  for (let n = 1; n < reviews; n++) {
    const staging = fs.mkdtempSync(path.join(path.dirname(folder), '.copy'));
    const terms = { ...review, id: `R-${n.toString(16).padStart(8, '0')}` };
    closeReview({
      home,
      actor: 'dev',
      ...publish(staging, { type: 'started', terms, submission: review.current }, 'dev'),
    });
  }

  const compare = (work: string) => {
    const [start, status] = measure(sandbox, [NODE_START, kit('handoff-review', 'status')], { runs: 21 });
    report(`status among ${reviews} reviews, ${work}`, status.cpuMs / start.cpuMs, 2, '× node -e 0');
  };
  compare('awaiting QA');
  sandbox.run('handoff-review', ['fail', '--as', 'rev', '--issue', 'No test']);
  compare('judged');
  sandbox.write('src/part1.js', 'export const n = -2;\n');
  compare('judged and stale');
}
