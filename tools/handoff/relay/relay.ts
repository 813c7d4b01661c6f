// A relay as plain data, for `--json` and for whoever draws one. Everything here only reads.
import { groupBy } from '../../lib/collections/group-by.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { processState } from '../../lib/process/identity.ts';
import type {
  Agent,
  AttemptResult,
  Changes,
  EndReason,
  LegOutcome,
  LegReason,
  ObservedCheck,
  RelaySettings,
} from './journal/events.ts';
import { Journal } from './journal/journal.ts';
import { latestRelayId, relayIdsLike, storedRelays } from './journal/locate.ts';
import { endedRuns, lastWorkingRun, type RelayState, type Run } from './journal/state.ts';
import { boundedChanges } from './leg/tree-state.ts';

/** `cut_off` is a relay whose runner died. Like a `stopped` or a `failed` one, it can be resumed. */
export type RelayStatus = 'running' | 'cut_off' | 'finished' | 'stopped' | 'failed';

export interface Relay {
  readonly id: string;
  readonly status: RelayStatus;
  /** These three are `null` until it has ended. */
  readonly reason: EndReason | null;
  readonly message: string | null;
  readonly endedAt: string | null;
  readonly startedAt: string;
  readonly waitingUntil: string | null;
  readonly cwd: string;
  readonly task: string | null;
  /** The handoff that it began from. */
  readonly from: string | null;
  /** The handoff that holds the work now. */
  readonly handoff: string | null;
  readonly settings: RelaySettings;
  readonly legs: readonly Leg[];
  /** From its start to the end of its last leg. */
  readonly changes: Changes;
  readonly checks: readonly RelayCheck[];
  /** Its journal was damaged, so a leg may be missing or have no outcome. */
  readonly repaired: boolean;
}

export interface Leg extends Agent, Pick<AttemptResult, 'resetsAt' | 'gate'> {
  /** Counted from 1. */
  readonly leg: number;
  readonly reason: LegReason;
  readonly retries: number;
  readonly startedAt: string;
  /** The handoff that it went on from. It is the leg's own where the agent kept its session. */
  readonly from: string | null;
  /** The rest is `null` until it has ended. */
  readonly outcome: LegOutcome | null;
  readonly message: string | null;
  readonly endedAt: string | null;
  readonly handoff: string | null;
  readonly sessionId: string | null;
  readonly changes: Changes | null;
}

export interface RelayCheck extends Omit<ObservedCheck, 'suite'> {
  /** The last leg whose session shows it. */
  readonly leg: number;
}

/** `reference` is as for `findRelayId`. */
export function readRelay(home: Home, reference?: string): Relay {
  return describeRelay(Journal.open(home, findRelayId(home, reference)).state);
}

/** The newest first, without those that cannot be read. */
export function listRelays(home: Home): Relay[] {
  return storedRelays(home)
    .flatMap(({ state }) => (state ? describeRelay(state) : []))
    .sort((one, other) => other.startedAt.localeCompare(one.startedAt));
}

/** Those that began from this handoff or have it as a leg, the newest first. */
export function relaysOfHandoff(home: Home, id: string): Relay[] {
  return listRelays(home).filter((relay) => handoffsOf(relay).includes(id));
}

/** By a prefix of its id, or else of one of its handoffs'. With neither, the latest of this working tree. */
export function findRelayId(home: Home, reference: string | undefined): string {
  if (reference === undefined) return latestRelayId(home);
  const named = relayIdsLike(home, reference);
  const hasSuchHandoff = (relay: Relay): boolean => handoffsOf(relay).some((id) => id.startsWith(reference));
  const candidates = named.length > 0 ? named : listRelays(home).flatMap((one) => (hasSuchHandoff(one) ? one.id : []));
  const [id] = candidates;
  if (id === undefined) throw new KitError('not_found', `No relay "${reference}" under ${home.root}.`);
  if (candidates.length === 1) return id;
  throw new KitError('ambiguous', `"${reference}" fits several relays: ${candidates.join(', ')}.`, { candidates });
}

export function describeRelay(state: RelayState): Relay {
  const { id, start, settings, ending } = state;
  const status = statusOf(state);
  return {
    id,
    status,
    reason: ending?.reason ?? null,
    message: ending?.message ?? null,
    startedAt: start.at,
    endedAt: ending?.at ?? null,
    waitingUntil: (status === 'running' ? state.waitingUntil : undefined) ?? null,
    cwd: start.cwd,
    task: start.task,
    from: start.from?.id ?? null,
    handoff: lastWorkingRun(state)?.result.handoff?.id ?? start.from?.id ?? null,
    settings,
    legs: [...groupBy(state.runs, ({ leg }) => leg).values()].flatMap(legOf),
    changes: allChanges(state),
    checks: allChecks(state),
    repaired: state.wasRepaired,
  };
}

export function statusOf({ ending, runner }: RelayState): RelayStatus {
  if (!ending) return processState(runner) === 'running' ? 'running' : 'cut_off';
  if (ending.reason === 'done' || ending.reason === 'gate_passed') return 'finished';
  return ending.reason === 'failed' ? 'failed' : 'stopped';
}

function handoffsOf({ from, legs }: Relay): string[] {
  return [from, ...legs.map(({ handoff }) => handoff)].filter((id) => id !== null);
}

function legOf(runs: readonly Run[]): Leg[] {
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return [];
  const { leg, agent, reason, startedAt, from } = first;
  const { result } = last;
  const sealings = runs.flatMap((run) => run.result?.handoff ?? []);
  const sealing = sealings.findLast(({ worked }) => worked) ?? sealings.at(-1);
  return [
    {
      leg,
      ...agent,
      reason,
      retries: last.attempt - 1,
      startedAt,
      endedAt: result?.endedAt ?? null,
      outcome: result?.outcome ?? null,
      message: result?.message ?? null,
      resetsAt: result?.resetsAt ?? null,
      from,
      handoff: sealing?.id ?? null,
      sessionId: sealing?.sessionId ?? null,
      changes: result?.changes ?? null,
      gate: result?.gate ?? null,
    },
  ];
}

function allChanges(state: RelayState): Changes {
  const results = endedRuns(state).map(({ result }) => result);
  const byPath = new Map(results.flatMap(({ changes }) => changes.files.map((file) => [file.path, file] as const)));
  return results.at(-1)?.allChanges ?? boundedChanges([...byPath.values()], false);
}

/** Each suite as the last session to run it left it. A later leg's changes make it stale. */
function allChecks(state: RelayState): RelayCheck[] {
  const bySuite = new Map<string, RelayCheck[]>();
  for (const { leg, result } of endedRuns(state)) {
    if (result.changes.files.length > 0) {
      for (const [suite, checks] of bySuite)
        bySuite.set(
          suite,
          checks.map((one) => ({ ...one, editedAfter: true })),
        );
    }
    for (const [suite, checks] of groupBy(result.handoff?.checks ?? [], (check) => check.suite)) {
      bySuite.set(
        suite,
        checks.map(({ suite: _, ...check }) => ({ ...check, leg })),
      );
    }
  }
  return [...bySuite.values()].flat();
}
