import { dropCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { readLedger } from '../../lib/ledger/reader.ts';
import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import { redactStrings } from '../../lib/redaction/redact.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { digestTimeline } from '../digest/from-timeline.ts';
import { workContext } from '../digest/work-context.ts';
import { readCatalog } from '../store/catalog.ts';
import { commitRevision } from '../store/commit.ts';
import { EDITION, isOutdated, isUnderOtherRules, redactionMark } from '../store/edition.ts';
import { withIntent } from '../store/intent.ts';
import { checkpointName } from '../store/layout.ts';
import { locateHandoff } from '../store/locate.ts';
import { withLockedHandoff } from '../store/manage.ts';
import { TIMELINE, type TimelineState } from '../store/manifest.ts';
import type { Rewind, StoredTurn } from '../store/timeline.ts';
import { fileOf, type View } from '../store/view.ts';
import { type BuildResult, resultOf } from './build.ts';
import { restatingFormat } from './current-payload.ts';
import { payloadOf } from './describe.ts';
import { stageTimeline } from './staged-timeline.ts';
import { toStoredTurn } from './stored-turn.ts';
import { hashIntactTimeline } from './up-to-date.ts';
import { restateTimeline } from './upgrade/restate.ts';
import { upgradeTimeline } from './upgrade/rewrite.ts';

/** Puts the stored timeline under today's rules of redaction and of reading, keeping every `seq`. It needs no source. */
export async function rebuildHandoff(home: Home, reference: string): Promise<BuildResult> {
  const format = await restatingFormat(locateHandoff(home, reference).folder);
  return withLockedHandoff(home, reference, (view, lock) => {
    const { folder, manifest: old } = view;
    hashIntactTimeline(view);
    dropCache(home, checkpointName(old.id));
    const manifest = withIntent(folder, old, () => {
      const { file, state, hash } = stageTimeline(folder, (writer) => rewrite(view, format, writer), lock.keepAlive);
      const { session, overrides, warnings } = old;
      const draft = {
        ...old,
        ...((isOutdated(old) || isUnderOtherRules(old)) && { edition: EDITION, restated: true }),
        ...redactionMark(),
        ...redactStrings({ session, overrides, warnings }),
        timeline: state,
      };
      const digest = digestTimeline(file, state, workContext(session.cwd, old.configuredChecks));
      const payload = payloadOf(draft, digest);
      return commitRevision(home, folder, {
        draft: { ...draft, counts: { turns: payload.metrics.turns, ...digest.turnsByClass } },
        previousRevision: old.revision,
        payload,
        timeline: { bytes: state.ledger.bytes, sha256: hash.digest('hex') },
      });
    });
    // Refreshes the listing's cache, which still holds the old title.
    readCatalog(home);
    return resultOf('rebuilt', manifest, folder);
  });
}

function rewrite(view: View, format: TranscriptFormat | undefined, writer: LedgerWriter): TimelineState {
  if (isOutdated(view.manifest)) return upgradeTimeline(view, writer, (spool) => restateTimeline(view, format, spool));
  const { timeline } = view.manifest;
  for (const { seq, hash, ...record } of readLedger<StoredTurn | Rewind>(fileOf(view, TIMELINE), timeline.ledger)) {
    writer.append(record.kind === 'rewind' ? record : toStoredTurn(record, record.after));
  }
  return { ...timeline, ledger: writer.sync() };
}
