// npm run bench [-- AREA… --scale N]. Each `<area>.bench.ts` exports `bench`. Needs Bash and GNU time.
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { createSandbox } from '../support/sandbox.ts';
import type { Bench } from './measure.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', multiple: true } },
});
const scales = values.scale?.map(Number) ?? [1, 10];
const known = fs
  .readdirSync(new URL('.', import.meta.url))
  .flatMap((name) => /^(.+)\.bench\.ts$/.exec(name)?.[1] ?? []);

if (!fs.existsSync('/usr/bin/time')) throw new Error('The benchmarks need GNU time at /usr/bin/time.');
console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}`);

for (const scale of scales) {
  for (const area of positionals.length > 0 ? positionals : known) {
    console.log(`\n${area}, ${scale === 1 ? 'at the usual size' : `at ${scale} times the usual size`}`);
    const cleanUps: (() => void)[] = [];
    const sandbox = createSandbox({ after: (cleanUp: () => void) => cleanUps.push(cleanUp) });
    try {
      const { bench } = await import(`./${area}.bench.ts`);
      await bench({ sandbox, scale, report } satisfies Bench);
    } finally {
      for (const cleanUp of cleanUps) cleanUp();
    }
  }
}

function report(work: string, figure: number, target: number, unit: string) {
  const verdict = figure <= target ? 'ok  ' : 'MISS';
  const shown = figure.toFixed(figure < 20 ? 2 : 0);
  console.log(`  ${verdict}  ${work.padEnd(48)} ${shown.padStart(7)} ${unit} (at most ${Number(target.toFixed(3))})`);
}
