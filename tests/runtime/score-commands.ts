// Scores the hook on lists of commands, none of which is run.
// Usage: npx tsx tests/runtime/score-commands.ts HARMLESS.txt DANGEROUS.txt
import { createProject, misjudged, readList } from './command-lists.ts';

const cleanups: (() => void)[] = [];
const place = createProject({ after: (cleanup) => cleanups.push(cleanup) });
const [harmless, dangerous] = process.argv.slice(2).map(readList);
for (const [fault, lines, isHarmless] of [
  ['needless', harmless, true],
  ['missed', dangerous, false],
] as const) {
  const wrong = await misjudged(place, lines, isHarmless);
  for (const line of wrong) console.log(`  ${line}`);
  console.log(`${fault}: ${wrong.length} of ${lines.length} (${((100 * wrong.length) / lines.length).toFixed(1)}%)`);
}
for (const cleanup of cleanups) await cleanup();
