// Loading a script has a price of its own, which for a small chunk is more than that of its code.
import type { Chunk } from './chunk-pack.ts';

/** What the permission hook and a listing of sessions load at one go. Each pattern's chunks share a script. */
const LOADED_TOGETHER = [
  /^tools\/runtime-engine\.ts$/,
  /^tools\/runtime\/commands\/hook\.ts$/,
  /^tools\/harnesses\/[^/]+\/hooks\.ts$/,
  /^tools\/runtime\/(?:log|records)\.ts$/,
  /^tools\/harnesses\/[^/]+\/store\.ts$/,
];

export interface SplitChunk extends Chunk {
  /** The source file that an executable or an `import()` starts at. */
  readonly entryPoint: string | undefined;
  /** The names of the chunks that it imports. */
  readonly needs: readonly string[];
}

/** The chunks, grouped as the scripts that hold them. */
export function inScripts(chunks: readonly SplitChunk[]): SplitChunk[][] {
  const unplaced = new Map(chunks.map((chunk) => [chunk.name, chunk]));
  const takeWithNeeds = (name: string): SplitChunk[] => {
    const chunk = unplaced.get(name);
    unplaced.delete(name);
    return chunk ? [chunk, ...chunk.needs.flatMap(takeWithNeeds)] : [];
  };
  const shared = LOADED_TOGETHER.map((pattern) =>
    chunks.filter(({ entryPoint = '' }) => pattern.test(entryPoint)).flatMap(({ name }) => takeWithNeeds(name)),
  );
  return [...shared.filter((script) => script.length > 0), ...[...unplaced.values()].map((chunk) => [chunk])];
}
