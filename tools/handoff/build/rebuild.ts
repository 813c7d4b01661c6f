import { createHash } from 'node:crypto';
import { dropCache } from '../../lib/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { EMPTY_LEDGER, type LedgerEnd } from '../../lib/ledger/chain.ts';
import { readLedger } from '../../lib/ledger/reader.ts';
import { LedgerWriter } from '../../lib/ledger/writer.ts';
import { redactStrings } from '../../lib/redaction/redact.ts';
import { digestTimeline } from '../digest/from-timeline.ts';
import { workContext } from '../digest/work-context.ts';
import { readCatalog } from '../store/catalog.ts';
import { commitRevision } from '../store/commit.ts';
import { stagedFile, withIntent } from '../store/intent.ts';
import { checkpointName } from '../store/layout.ts';
import { withLockedHandoff } from '../store/manage.ts';
import { TIMELINE } from '../store/manifest.ts';
import type { Rewind, StoredTurn } from '../store/timeline.ts';
import { fileOf, type View } from '../store/view.ts';
import { type BuildResult, resultOf } from './build.ts';
import { payloadOf } from './describe.ts';
import { toStoredTurn } from './stored-turn.ts';
import { hashIntactTimeline } from './up-to-date.ts';

/** Redacts the stored timeline again with today's rules, keeping every `seq`. It needs no source. */
export function rebuildHandoff(home: Home, reference: string): BuildResult {
  return withLockedHandoff(home, reference, (view) => {
    const { folder, manifest: old } = view;
    hashIntactTimeline(view);
    dropCache(home, checkpointName(old.id));
    const manifest = withIntent(folder, old, () => {
      const staged = stagedFile(folder, TIMELINE);
      const hash = createHash('sha256');
      const ledger = copyRedacted(view, staged, (bytes) => hash.update(bytes));
      const { session, overrides, warnings } = old;
      const draft = {
        ...old,
        ...redactStrings({ session, overrides, warnings }),
        timeline: { ...old.timeline, ledger },
      };
      const digest = digestTimeline(staged, draft.timeline, workContext(session.cwd, old.configuredChecks));
      const timeline = { bytes: ledger.bytes, sha256: hash.digest('hex') };
      return commitRevision(home, folder, {
        draft,
        previousRevision: old.revision,
        payload: payloadOf(draft, digest),
        timeline,
      });
    });
    // The listing's cache holds the old title.
    readCatalog(home);
    return resultOf('rebuilt', manifest, folder);
  });
}

function copyRedacted(view: View, target: string, onWritten: (bytes: Buffer) => void): LedgerEnd {
  const writer = new LedgerWriter(target, EMPTY_LEDGER, onWritten);
  try {
    for (const { seq, hash, ...record } of readLedger<StoredTurn | Rewind>(
      fileOf(view, TIMELINE),
      view.manifest.timeline.ledger,
    )) {
      writer.append(record.kind === 'rewind' ? record : toStoredTurn(record, record.after));
    }
    return writer.sync();
  } finally {
    writer.close();
  }
}
