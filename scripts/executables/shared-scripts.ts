// Loading a script has a price of its own, which for a small chunk is more than that of its code.
import { groupBy } from '../../tools/lib/collections/group-by.ts';
import type { Chunk } from './chunk-pack.ts';

/** The runs in which start-up counts most, each as the entry points that it loads. */
const QUICK_RUNS = [
  /^tools\/handoff\.ts$/,
  /^tools\/handoff(?:\/commands\/list)?\.ts$/,
  /^tools\/handoff(?:\/commands\/show)?\.ts$/,
  /^tools\/(?:handoff|handoff\/commands\/sessions|harnesses\/[^/]+\/store)\.ts$/,
  /^tools\/qa(?:\/commands\/brief)?\.ts$/,
  /^tools\/review(?:\/commands\/status)?\.ts$/,
  /^tools\/review\/staleness\.ts$/,
  /^tools\/runtime(?:-engine|\/commands\/evaluate)\.ts$/,
  /^tools\/(?:runtime-engine|runtime\/commands\/hook|harnesses\/[^/]+\/hooks)\.ts$/,
  /^tools\/runtime\/(?:log|records)\.ts$/,
];

export interface SplitChunk extends Chunk {
  /** The source file that an executable or an `import()` starts at. */
  readonly entryPoint: string | undefined;
  /** The names of the chunks that it imports. */
  readonly needs: readonly string[];
}

/** The chunks, grouped as the scripts that hold them. Those that the same quick runs need share one. */
export function inScripts(chunks: readonly SplitChunk[]): SplitChunk[][] {
  const runs = QUICK_RUNS.map((pattern) => loadedFrom(pattern, chunks));
  const scriptOf = ({ name }: SplitChunk): string =>
    runs.flatMap((loaded, index) => (loaded.has(name) ? index : [])).join() || name;
  return [...groupBy(chunks, scriptOf).values()];
}

function loadedFrom(entryPoints: RegExp, chunks: readonly SplitChunk[]): Set<string> {
  const loaded = new Set(chunks.filter(({ entryPoint = '' }) => entryPoints.test(entryPoint)).map(({ name }) => name));
  for (const name of loaded) {
    for (const needed of chunks.find((chunk) => chunk.name === name)?.needs ?? []) loaded.add(needed);
  }
  return loaded;
}
