import type { Repository } from '../../git/repository.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import { FILE_KINDS, rankFiles } from '../../qa/brief/ranking.ts';
import { type BriefOptions, renderBrief } from '../../qa/brief/render.ts';
import { gatherEvidence, type TreeRange } from '../../qa/evidence/gather.ts';

/** What `handoff qa` finds for a round's changes. */
export interface RoundEvidence {
  /** The changed files, the most important first. Those of one rank, such as all product code, share their room. */
  readonly ranks: ReadonlyMap<string, number>;
  /** Without any diff, which the round's brief has already. */
  beside(maxChars: number): { readonly text: string; readonly isWhole: boolean };
  /** The parts that follow the round's brief. */
  later(options: Pick<BriefOptions, 'maxBytes' | 'diffsOf' | 'commandFor'>): string[];
}

export function evidenceFor(snapshots: Repository, range: TreeRange): RoundEvidence {
  try {
    const evidence = gatherEvidence(snapshots, range);
    return {
      ranks: new Map(rankFiles(evidence).map(({ changed, kind }) => [changed.file, FILE_KINDS.indexOf(kind)])),
      beside(maxChars) {
        // A text within this many bytes is also within this many characters.
        const [text, ...rest] = renderBrief(evidence, { maxBytes: maxChars, diffsOf: new Set() });
        return { text, isWhole: rest.length === 0 };
      },
      later: (options) => renderBrief(evidence, { ...options, format: 'markdown', partsBefore: 1 }),
    };
  } catch (error) {
    const foreseen = asKitError(error);
    if (!foreseen) throw error;
    const text = `No evidence could be gathered, so callers and tests are unknown. ${foreseen.message}`;
    return { ranks: new Map(), beside: () => ({ text, isWhole: true }), later: () => [] };
  }
}
