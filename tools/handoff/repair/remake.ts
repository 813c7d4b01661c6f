// The mended handoff is made aside, where a failure costs nothing: first from what is left, then from the source.
import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import type { Lock } from '../../lib/files/lock.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { peekInfo } from '../../transcript/transcript.ts';
import { payloadOf } from '../build/describe.ts';
import { revise } from '../build/revise.ts';
import { stageTimeline } from '../build/staged-timeline.ts';
import { digestTimeline } from '../digest/from-timeline.ts';
import { workContext } from '../digest/work-context.ts';
import type { Payload } from '../payload.ts';
import type { OpenSource } from '../sessions/build-session.ts';
import { commitRevision } from '../store/commit.ts';
import { withoutIntent } from '../store/intent.ts';
import type { TimelineLoss } from '../store/loss.ts';
import { type ManifestContent, TIMELINE, type TimelineState } from '../store/manifest.ts';
import { readPayload, withView } from '../store/view.ts';
import type { Remains } from './remains.ts';
import { salvageTimeline } from './salvage-timeline.ts';

export interface Remade {
  readonly manifest: ManifestContent;
  readonly payload: Payload;
  readonly timelineFile: string;
  /** What was lost before the source was read. */
  readonly salvageLoss: TimelineLoss | undefined;
}

/** `folder` is empty, and outside `projects/`. */
export function remake(
  home: Home,
  folder: string,
  remains: Remains,
  source: OpenSource | undefined,
  lock: Lock,
): Remade {
  const salvaged = commitSalvage(home, folder, remains, source !== undefined, lock);
  if (source) readSource(source, folder, lock);
  const { manifest, payload } = withView(folder, (view) => ({ manifest: view.manifest, payload: readPayload(view) }));
  const remade = { manifest, payload, timelineFile: path.join(folder, TIMELINE), salvageLoss: salvaged.timeline.loss };

  // The same turns give the same title. If it differs, the user had set one, and only the lost manifest recorded that.
  const { title } = salvaged;
  const hasSameTurns = manifest.timeline.ledger.hash === salvaged.timeline.ledger.hash;
  if (remains.manifest || !hasSameTurns || !remains.description.session.title || title === manifest.title)
    return remade;
  const overrides = { ...manifest.overrides, title };
  return { ...remade, manifest: { ...manifest, overrides }, payload: { ...payload, title } };
}

function commitSalvage(home: Home, folder: string, remains: Remains, hasSource: boolean, lock: Lock): ManifestContent {
  const { description, manifest } = remains;
  if (
    !manifest &&
    !hasSource &&
    !fs.statSync(remains.timelineFile, { throwIfNoEntry: false })?.size &&
    !remains.payload
  ) {
    const remove = commandLine(['handoff', 'remove', description.id]);
    throw new KitError(
      'corrupt',
      `Nothing of ${description.id} is left to save, and its source was not found. Name that with --source FILE, or run: ${remove}`,
    );
  }
  return withoutIntent(folder, () => {
    const write = (writer: LedgerWriter): TimelineState => salvageTimeline(remains, writer, hasSource);
    const { file, state, hash } = stageTimeline(folder, write, lock.keepAlive);
    // `restated` makes the next reading of the source compare it turn by turn with this timeline, and fill the gaps.
    const draft = { ...description, ...((state.loss || !manifest) && { restated: true }), timeline: state };
    const digest = digestTimeline(file, state, workContext(draft.session.cwd, draft.configuredChecks));
    const counts = {
      turns: Object.values(digest.turnsByClass).reduce((sum, turns) => sum + turns),
      ...digest.turnsByClass,
    };
    // An intact payload was made when no turn was missing.
    const payload = remains.payload ? { ...remains.payload, loss: state.loss } : payloadOf(draft, digest);
    return commitRevision(home, folder, {
      draft: { ...draft, counts },
      previousRevision: 0,
      payload,
      timeline: { bytes: state.ledger.bytes, sha256: hash.digest('hex') },
    });
  });
}

function readSource({ home, transcript, cwd }: OpenSource, folder: string, lock: Lock): void {
  const previous = withView(folder, (view) => view);
  const place = { folder, previous, filing: previous.manifest, cwd: peekInfo(transcript).cwd ?? cwd };
  revise(home, { ...place, transcript, overrides: {}, onRead: lock.keepAlive });
}
