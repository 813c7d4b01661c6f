import path from 'node:path';
import type { Home } from '../../lib/handoff-root.ts';
import { EMPTY_LEDGER } from '../../lib/ledger/chain.ts';
import { LedgerWriter } from '../../lib/ledger/writer.ts';
import { redact, redactStrings } from '../../lib/redaction/redact.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';
import { noUsableTurn, type Transcript } from '../../transcript/transcript.ts';
import { workContext } from '../digest/work-context.ts';
import { forgetArrival, overridesSetHere } from '../store/arrival.ts';
import { commitRevision } from '../store/commit.ts';
import { EDITION, redactionMark, wasReadByThisEdition } from '../store/edition.ts';
import { withIntent, withoutIntent } from '../store/intent.ts';
import { type Filing, type ManifestContent, type Overrides, TIMELINE, type TimelineState } from '../store/manifest.ts';
import type { View } from '../store/view.ts';
import { resumeFromCheckpoint, saveCheckpoint } from './checkpoint.ts';
import { payloadOf } from './describe.ts';
import { enricher } from './enrich.ts';
import { type ReadingJob, type ReadingResult, readIntoTimeline } from './reading.ts';
import { type OpenTimeline, stageTimeline } from './staged-timeline.ts';
import { hashIntactTimeline } from './up-to-date.ts';
import { rereadSource, type SourceJob } from './upgrade/from-source.ts';
import { upgradeTimeline } from './upgrade/rewrite.ts';

const EMPTY_TIMELINE: TimelineState = { ledger: EMPTY_LEDGER, live: [], rewound: [], abandonedTurns: 0 };

export interface ReviseJob {
  readonly transcript: Transcript;
  readonly filing: Filing;
  readonly cwd: string | undefined;
  readonly overrides: Overrides;
  readonly folder: string;
  readonly previous: View | undefined;
  onRead(bytes: number): void;
}

/** Writes the next revision, or the first, into the folder. The caller holds the lock. */
export function revise(home: Home, job: ReviseJob): ManifestContent {
  const { transcript, folder, previous } = job;
  const old = previous?.manifest;
  const configuredChecks = home.config.settings.checks;
  const context = workContext(job.cwd && redact(job.cwd), configuredChecks);
  const stored: OpenTimeline = {
    file: path.join(folder, TIMELINE),
    state: old?.timeline ?? EMPTY_TIMELINE,
    hash: previous ? hashIntactTimeline(previous) : startSha256(),
  };
  const scope = old && { ...old, configuredChecks, sourceFormat: transcript.format.name };
  const enrich = enricher(home, job.filing.id, transcript.format, context);
  const source = { transcript, enrich, onRead: job.onRead };
  const toUpgrade = previous && !wasReadByThisEdition(previous.manifest) ? previous : undefined;
  const resumption = scope && !toUpgrade ? resumeFromCheckpoint(home, scope, transcript.parts) : undefined;

  const write = (): ManifestContent => {
    const { file, state, hash } = toUpgrade ? stageUpgrade(toUpgrade, source) : stored;
    const reading = { ...source, timelineFile: file, before: state, resumption, context };
    const { facts, timeline, digest, checkpoint } = read(reading, (bytes) => hash.update(bytes));
    if (timeline.live.length + timeline.rewound.length === 0) throw noUsableTurn(transcript.named, facts.warnings);
    const now = new Date().toISOString();
    const { id, project, defaultProject, formerProjects } = old ?? job.filing;
    const filed = { id, project, defaultProject, formerProjects, createdAt: old?.createdAt ?? now };
    const described = {
      ...filed,
      ...facts,
      edition: EDITION,
      ...redactionMark(),
      session: redactStrings({ ...facts.session, cwd: facts.session.cwd ?? job.cwd ?? old?.session.cwd }),
      overrides: redactStrings({ ...(old && overridesSetHere(old, previous?.arrival)), ...job.overrides }),
      configuredChecks,
      timeline,
      repairs: old?.repairs,
    };
    const payload = payloadOf(described, digest);
    const counts = { turns: payload.metrics.turns, ...digest.turnsByClass };
    const manifest = commitRevision(home, folder, {
      draft: { ...described, counts, activeAt: payload.endedAt ?? now },
      previousRevision: old?.revision ?? 0,
      payload,
      timeline: { bytes: timeline.ledger.bytes, sha256: hash.digest('hex') },
    });
    forgetArrival(folder);
    saveCheckpoint(home, manifest, checkpoint);
    return manifest;
  };
  return old ? withIntent(folder, old, write) : withoutIntent(folder, write);
}

/** The timeline as today's reader would have written it, in which the ordinary reading then finds every stored turn. */
function stageUpgrade(view: View, source: SourceJob): OpenTimeline {
  const write = (writer: LedgerWriter): TimelineState =>
    upgradeTimeline(view, writer, (spool) => rereadSource(view, source, spool));
  return stageTimeline(view.folder, write, () => source.onRead(0));
}

function read(job: Omit<ReadingJob, 'writer'>, onWritten: (bytes: Buffer) => void): ReadingResult {
  const writer = new LedgerWriter(job.timelineFile, job.before.ledger, onWritten);
  try {
    return readIntoTimeline({ ...job, writer });
  } finally {
    writer.close();
  }
}
