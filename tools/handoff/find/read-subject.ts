// A captured session's turns come from its handoff, so that their numbers are the ones that `show` takes.
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { streamTurns, type Transcript } from '../../transcript/transcript.ts';
import { enricher } from '../build/enrich.ts';
import { foresee } from '../build/recorder.ts';
import { hasSameSources } from '../build/up-to-date.ts';
import { type WorkContext, workContext } from '../digest/work-context.ts';
import { withTranscriptOf } from '../sessions/open-session.ts';
import type { HandoffEntry } from '../store/catalog.ts';
import { wasReadByThisEdition } from '../store/edition.ts';
import { turnsOf, type View, withView } from '../store/view.ts';
import { type Collected, Collector } from './collector.ts';
import type { Subject } from './subjects.ts';

interface Source {
  readonly home: Home;
  readonly subject: Subject;
  readonly transcript: Transcript;
  readonly context: WorkContext;
}

export async function readSubject(home: Home, subject: Subject): Promise<Collected> {
  const { session, handoff, cwd } = subject;
  const context = workContext(cwd, []);
  const readStored = ({ folder }: HandoffEntry): Collected =>
    withView(folder, (view) => collectStored(view, subject).finish());
  if (!session) return readStored(handoff);
  try {
    return await withTranscriptOf(session, (transcript) => readLive({ home, subject, transcript, context }));
  } catch (error) {
    // If the session can no longer be read, its handoff is searched alone.
    if (handoff && asKitError(error)) return readStored(handoff);
    throw error;
  }
}

function readLive(source: Source): Collected {
  const { handoff } = source.subject;
  if (!handoff) return readSource(source);
  const numbered = unlessFaulty(() => withView(handoff.folder, (view) => readCaptured(view, source)));
  return numbered ?? withoutNumbers(readSource(source));
}

/** A first build numbers the turns in the order in which they are read. */
function readSource({ home, subject, transcript, context }: Source): Collected {
  const collector = new Collector(subject.title, context);
  const enrich = enricher(home, subject.reference, transcript.format, context);
  streamTurns(transcript, (turn, position) => collector.add(enrich(turn), position));
  return collector.finish();
}

/** Turns that came after the capture get the numbers that the next build will give them, where those can be foreseen. */
function readCaptured(view: View, { home, subject, transcript, context }: Source): Collected | undefined {
  const { manifest } = view;
  if (hasSameSources(manifest, transcript)) return collectStored(view, subject).finish();
  if (!wasReadByThisEdition(manifest)) return undefined;
  const collector = collectStored(view, subject);
  const numberIfNew = foresee(view);
  const enrich = enricher(home, manifest.id, transcript.format, context);
  streamTurns(transcript, (turn, _position, parent) => {
    const numbered = numberIfNew(enrich(turn), parent);
    if (numbered) collector.add(numbered, numbered.seq);
  });
  return collector.finish();
}

function collectStored(view: View, { title }: Subject): Collector {
  // For an imported handoff this is the sender's folder, in which its paths lie.
  const collector = new Collector(title, workContext(view.manifest.session.cwd, []));
  for (const turn of turnsOf(view)) collector.add(turn, turn.seq);
  return collector;
}

function withoutNumbers({ passages, isCut }: Collected): Collected {
  return { passages: passages.map((passage) => ({ ...passage, seq: null })), isCut };
}
