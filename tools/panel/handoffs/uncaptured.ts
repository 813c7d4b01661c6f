// The turns that no handoff holds yet, read from the harness's own session. Nothing is stored.
import { enricher } from '../../handoff/build/enrich.ts';
import { foresee } from '../../handoff/build/recorder.ts';
import { type EnrichedTurn, toStoredTurn } from '../../handoff/build/stored-turn.ts';
import { findSubject } from '../../handoff/continuation/refresh.ts';
import { workContext } from '../../handoff/digest/work-context.ts';
import { withTranscriptOf } from '../../handoff/sessions/open-session.ts';
import { withView } from '../../handoff/store/view.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Position } from '../../transcript/format.ts';
import { streamTurns } from '../../transcript/transcript.ts';
import { CLASS_OF_KIND } from '../../transcript/turn.ts';
import {
  type ListedTurn,
  type PagedTurn,
  pageOf,
  type TimelinePage,
  type TimelineQuery,
  type TurnQuery,
  type Turns,
  wholeTurnOf,
} from './paging.ts';

interface ReadTurn extends ListedTurn {
  readonly position: Position;
  readonly turn: EnrichedTurn;
}

export async function readUncapturedPage(home: Home, query: TimelineQuery): Promise<TimelinePage> {
  return pageOf(await uncapturedTurns(home, query.id), query);
}

export async function readUncapturedTurn(home: Home, query: TurnQuery): Promise<{ turn: PagedTurn }> {
  return wholeTurnOf(await uncapturedTurns(home, query.id), query);
}

/** Each has the number that a capture will give it. Only those that are shown are redacted, which is most of the work. */
async function uncapturedTurns(home: Home, reference: string): Promise<Turns<ReadTurn>> {
  const { session, handoff } = await findSubject(home, reference, () => {});
  if (!session) throw new KitError('not_found', `The session of "${reference}" is gone.`);
  const captured = handoff && withView(handoff.folder, foresee);
  return withTranscriptOf(session, (transcript) => {
    const enrich = enricher(home, handoff?.id ?? session.id, transcript.format, workContext(session.cwd, []));
    const listed: ReadTurn[] = [];
    const { conversation } = streamTurns(transcript, (read, position, parent) => {
      const turn = enrich(read);
      const seq = captured ? captured(turn, parent)?.seq : position;
      if (seq !== undefined) listed.push({ seq, class: CLASS_OF_KIND[turn.kind], position, turn });
    });
    const live = new Set(conversation.path());
    return {
      listed,
      read: ({ turn }) => toStoredTurn(turn, undefined),
      isAbandoned: ({ position }) => !live.has(position),
    };
  });
}
