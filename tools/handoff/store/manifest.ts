import path from 'node:path';
import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import type { SeqRange } from '../../lib/ledger/ranges.ts';
import { readSealed, type Sealed, type StoredFormat } from '../../lib/seal/seal.ts';
import type { Ending, SessionInfo, TurnClass } from '../../transcript/turn.ts';
import type { TimelineLoss } from './loss.ts';

export const MANIFEST_FORMAT: StoredFormat = { format: 'handoff-kit.manifest', version: 1 };

export const MANIFEST = 'manifest.json';
export const TIMELINE = 'timeline.jsonl';
export const BRIEF = 'HANDOFF.md';
export const PAYLOAD = 'handoff.json';
export const CONTENT_FILES = [TIMELINE, BRIEF, PAYLOAD] as const;

export type ContentFile = (typeof CONTENT_FILES)[number];

export interface Receipt {
  readonly bytes: number;
  readonly sha256: string;
}

/** What the user set, with flags or verbs. Each holds for later builds too, until it is set anew. */
export interface Overrides {
  readonly harness?: string;
  readonly model?: string;
  readonly goal?: string;
  readonly title?: string;
  readonly maxBytes?: number;
}

export interface TimelineState {
  readonly ledger: LedgerEnd;
  /** The turns of the present conversation. */
  readonly live: readonly SeqRange[];
  /** Turns that the source holds but has rewound. Any other abandoned turn is no longer in the source. */
  readonly rewound: readonly SeqRange[];
  /** Turns that an upgrade found between stored ones. Each belongs after its parent, not where its `seq` says. */
  readonly inserted?: readonly SeqRange[];
  readonly abandonedTurns: number;
  /** What damage has taken, and no source has given back. */
  readonly loss?: TimelineLoss;
}

export interface Repair {
  readonly at: string;
  /** The first fault that was found. Absent where only the gaps of an earlier repair were filled. */
  readonly damage?: string;
  /** The turns that were read again from the source. */
  readonly restored: readonly SeqRange[];
  /** The folder with the files as they were, from the handoff's own. */
  readonly keptIn?: string;
}

/** What was learned from the source, besides its turns. */
export interface SourceFacts {
  readonly sourceFormat: string;
  readonly sources: readonly (Receipt & { readonly path: string })[];
  readonly session: SessionInfo;
  readonly warnings: readonly string[];
  readonly skipped: {
    readonly damagedLines: number;
    readonly oversizedLines: number;
    readonly unknownTypes: Readonly<Record<string, number>>;
  };
}

export interface Filing {
  readonly id: string;
  readonly project: string;
  /**
   * The project that a build with no `--project` would choose. With `formerProjects`, it lets a build find a renamed
   * handoff.
   */
  readonly defaultProject: string;
  readonly formerProjects: readonly string[];
}

export interface ManifestContent extends Filing, SourceFacts {
  /** The edition of the reading rules that made it. Absent is 1. */
  readonly edition?: number;
  /** It was brought to that edition, or salvaged, from its own timeline, without the source. */
  readonly restated?: boolean;
  /** The fingerprint of the user's own rules of redaction, where there were any. */
  readonly redaction?: string;
  readonly revision: number;
  readonly createdAt: string;
  readonly builtAt: string;
  /** The last turn's time, or failing that the time of the build that added it. */
  readonly activeAt: string;
  readonly harness: string;
  readonly title: string;
  readonly ending: Ending;
  readonly counts: { readonly turns: number } & Readonly<Record<TurnClass, number>>;
  readonly overrides: Overrides;
  /** The config's `checks` at the time of the build. */
  readonly configuredChecks: readonly string[];
  readonly timeline: TimelineState;
  readonly repairs?: readonly Repair[];
  readonly files: Readonly<Record<ContentFile, Receipt>>;
}

export type Manifest = Sealed<ManifestContent>;

export function readManifest(folder: string): Manifest | undefined {
  return readSealed(path.join(folder, MANIFEST), MANIFEST_FORMAT);
}
