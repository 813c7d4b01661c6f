import { type CurrentHandoff, readCurrentHandoff } from '../../handoff/build/current-handoff.ts';
import { projectOfFolder } from '../../handoff/build/project-name.ts';
import { type GateResult, gateHandoff, uncountedTodos } from '../../handoff/gate.ts';
import type { TodoItem } from '../../handoff/payload.ts';
import { type FoundSession, identityOf } from '../../handoff/sessions/discover.ts';
import { requireSession, sessionsNamed } from '../../handoff/sessions/select.ts';
import { wasReadByThisEdition } from '../../handoff/store/edition.ts';
import { type Located, locateHandoff, matchHandoffs } from '../../handoff/store/locate.ts';
import { readManifest } from '../../handoff/store/manifest.ts';
import { foldersOfSession } from '../../handoff/store/namesakes.ts';
import { type Verification, verifyFolder } from '../../handoff/store/verify.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { isCorrupt, unlessCorrupt } from '../../lib/seal/seal.ts';
import type { Ending } from '../../transcript/turn.ts';
import type { Reference } from '../http/requests.ts';
import { type BriefKey, keyToBrief } from './brief.ts';
import { type ChainEntry, chainAround } from './chain.ts';
import { type Condition, conditionOf } from './condition.ts';
import { relaysAround, type ShownRelay } from './relays.ts';
import { type Resumption, resumptionOf } from './resume.ts';

export interface HandoffDetail extends Heading {
  readonly resume: Resumption;
  /** `null` for a session that has not been captured. */
  readonly condition: Condition | null;
  /** `null` then too, and for a handoff whose damage hides these. */
  readonly stored: StoredFacts | null;
}

interface Heading {
  readonly id: string;
  readonly harness: string;
  readonly title: string;
  readonly project: string | null;
  /** These two are `null` where a damaged handoff no longer tells. */
  readonly ending: Ending | null;
  readonly activeAt: string | null;
}

export interface StoredFacts extends BriefKey {
  readonly project: string;
  readonly model: string | null;
  readonly turns: number;
  readonly brief: string;
  /** The session has gone on since it was captured. */
  readonly behind: boolean;
  /** The first of the turns since then, where their numbers can be foreseen. */
  readonly firstNewTurn: number | null;
  readonly chain: readonly ChainEntry[];
  readonly relays: readonly ShownRelay[];
  readonly warnings: readonly string[];
}

export interface Proof {
  readonly seal: Verification;
  readonly gate: GateResult;
  /** The open todos that the gate does not count against the work. */
  readonly uncountedTodos: readonly TodoItem[];
}

/** A store that cannot be read has been reported with the list already. */
const QUIETLY = { warn(): void {} };

export async function describeHandoff(home: Home, { id: reference }: Reference): Promise<HandoffDetail> {
  if (matchHandoffs(home, reference).length === 0) {
    const session = await requireSession(home, reference, QUIETLY);
    return {
      ...headingOf(session),
      resume: await resumptionOf(home, reference, session),
      condition: null,
      stored: null,
    };
  }
  const located = locateHandoff(home, reference);
  const sessions = await sessionsNamed(home, located.id, QUIETLY);
  const own = sessions.find((session) => foldersOfSession(home, identityOf(session)).includes(located.folder));
  const state = { resume: await resumptionOf(home, reference, own), condition: conditionOf(located.folder) };
  try {
    const handoff = await readCurrentHandoff(home, located.folder);
    const { id, harness, title, project, ending } = handoff.payload;
    const { activeAt } = handoff.manifest;
    return { id, harness, title, project, ending, activeAt, ...state, stored: storedFacts(home, handoff, own) };
  } catch (error) {
    if (!isCorrupt(error) || state.condition.state !== 'damaged') throw error;
    return { ...headingOfDamaged(located, own), ...state, stored: null };
  }
}

/** Apart from the description, because it checks every record of the timeline. */
export async function proveHandoff(home: Home, { id }: Reference): Promise<Proof> {
  const located = locateHandoff(home, id);
  const seal = verifyFolder(located);
  const todos = seal.ok ? uncountedTodos((await readCurrentHandoff(home, located.folder)).payload) : [];
  return { seal, gate: await gateHandoff(home, located), uncountedTodos: todos };
}

function storedFacts(home: Home, { manifest, payload, brief }: CurrentHandoff, own?: FoundSession): StoredFacts {
  const { id, project, model, warnings } = payload;
  const behind = own !== undefined && own.activeAt > Date.parse(manifest.builtAt);
  return {
    project,
    model,
    turns: manifest.counts.turns,
    brief,
    ...keyToBrief(payload),
    behind,
    firstNewTurn: behind && wasReadByThisEdition(manifest) ? manifest.timeline.ledger.records + 1 : null,
    chain: chainAround(home, payload),
    relays: relaysAround(home, id),
    warnings,
  };
}

function headingOf({ id, harness, title, ending, activeAt, cwd }: FoundSession): Heading {
  const project = cwd === undefined ? null : projectOfFolder(cwd);
  return { id, harness: harness.name, title, project, ending, activeAt: new Date(activeAt).toISOString() };
}

function headingOfDamaged({ id, project, folder }: Located, own: FoundSession | undefined): Heading {
  const known = unlessCorrupt(() => readManifest(folder)) ?? (own && headingOf(own));
  const { harness = '', title = id, ending = null, activeAt = null } = known ?? {};
  return { id, harness, title, project, ending, activeAt };
}
