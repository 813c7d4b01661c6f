import { statSync } from 'node:fs';
import { projectOfFolder } from '../../handoff/build/project-name.ts';
import { listSessions, type SessionEntry } from '../../handoff/sessions/listing.ts';
import { type HandoffEntry, readCatalog } from '../../handoff/store/catalog.ts';
import { identify, type Located } from '../../handoff/store/locate.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Ending } from '../../transcript/turn.ts';
import type { Scope } from '../http/requests.ts';
import { type Condition, conditionsOf } from './condition.ts';
import { referencesIn } from './references.ts';

const MAX_SESSIONS = 1_000;

/** A stored handoff, a harness's session, or both. */
export interface Conversation {
  readonly reference: string;
  /** Empty where a damaged handoff no longer tells. */
  readonly harness: string;
  readonly title: string;
  readonly ending: Ending;
  readonly activeAt: string;
  /** `null` until it is captured. */
  readonly project: string | null;
  /** Until it is captured, the project of the folder that it ran in. */
  readonly ranIn: string | null;
  /** The session has gone on since it was captured. */
  readonly behind: boolean;
  /** That of its handoff. */
  readonly condition: Condition | null;
}

export interface ConversationListing {
  /** Newest first. */
  readonly conversations: readonly Conversation[];
  /** There are older sessions than those listed. */
  readonly isCut: boolean;
  readonly warnings: readonly string[];
}

/** Every stored handoff, and the latest sessions in scope that have none yet. */
export async function listConversations(
  home: Home,
  { scope }: Scope,
  maxSessions: number = MAX_SESSIONS,
): Promise<ConversationListing> {
  const { handoffs, unreadable } = readCatalog(home);
  const folders = [...handoffs, ...unreadable].map(({ folder }) => folder);
  const conditions = conditionsOf(home, folders);
  const warnings = unreadable.filter(({ folder }) => !conditions.has(folder)).map(({ message }) => message);
  const warn = (message: string): void => void warnings.push(message);
  const found = await listSessions(home, { all: scope === 'all', limit: maxSessions + 1, warn });
  const sessions = new Map(found.slice(0, maxSessions).map((session) => [session.reference, session]));

  const wrecks = unreadable.filter(({ folder }) => conditions.has(folder)).map(({ folder }) => identify(folder));
  const referenceOf = referencesIn([...handoffs, ...wrecks]);
  const filing = (handoff: Located): Pick<Conversation, 'reference' | 'project' | 'ranIn' | 'condition'> => ({
    reference: referenceOf(handoff),
    project: handoff.project,
    ranIn: null,
    condition: conditions.get(handoff.folder) ?? null,
  });
  const conversations: Conversation[] = [
    ...handoffs.map((handoff) => ({ ...ofHandoff(handoff, sessions.get(handoff.id)), ...filing(handoff) })),
    ...wrecks.map((wreck) => ({ ...ofWreck(wreck, sessions.get(wreck.id)), ...filing(wreck) })),
    ...[...sessions.values()]
      .filter(({ captured, reference }) => !captured && !wrecks.some(({ id }) => id === reference))
      .map(uncaptured),
  ];
  return {
    conversations: conversations.sort((one, other) => Date.parse(other.activeAt) - Date.parse(one.activeAt)),
    isCut: found.length > maxSessions,
    warnings,
  };
}

type Heading = Pick<Conversation, 'harness' | 'title' | 'ending' | 'activeAt' | 'behind'>;

function ofHandoff({ harness, title, ending, activeAt }: HandoffEntry, session: SessionEntry | undefined): Heading {
  if (!session?.changedSinceCapture) return { harness, title, ending, activeAt, behind: false };
  return { harness, title, ending: session.ending, activeAt: session.updatedAt, behind: true };
}

/** A handoff whose manifest cannot be read. */
function ofWreck({ id, folder }: Located, session: SessionEntry | undefined): Heading {
  if (session) return uncaptured(session);
  return { harness: '', title: id, ending: 'finished', activeAt: statSync(folder).mtime.toISOString(), behind: false };
}

function uncaptured({ reference, harness, title, ending, updatedAt: activeAt, cwd }: SessionEntry): Conversation {
  const ranIn = cwd === null ? null : projectOfFolder(cwd);
  return { reference, harness, title, ending, activeAt, project: null, ranIn, behind: false, condition: null };
}
