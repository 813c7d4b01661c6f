import path from 'node:path';
import { defaultProjectOf } from '../handoff/build/project-name.ts';
import { loadConfig } from '../lib/config/config.ts';
import { faultOf, unlessFaulty } from '../lib/errors/best-effort.ts';
import type { Home } from '../lib/handoff-root.ts';
import { memoize } from '../lib/laziness/memoize.ts';
import { travellingFilesOf } from '../review/exchange/outgoing.ts';
import { hasArrived, type ReviewArrival, readReviewArrival } from '../review/store/arrival.ts';
import { isSyncedFolder } from '../review/store/layout.ts';
import { foldersInScope, reviewFoldersIn } from '../review/store/locate.ts';
import { readReviewHead } from '../review/store/read.ts';
import { readStandIn } from '../review/store/stand-in.ts';
import type { Backlog } from './due.ts';
import type { Exchange } from './exchange.ts';
import { entryPath } from './layout.ts';

type ProjectChooser = (folder: string, arrival?: ReviewArrival, worktree?: string) => string | undefined;

/**
 * A review's head shows whether it has changed, so no ledger is read. A review is sent only if this machine has added
 * an event to it.
 */
export function dueReviews(exchange: Exchange): Backlog {
  const { home, machine, state } = exchange;
  const backlog: Backlog = { due: [], unreadable: [], projectsFound: [] };
  const chooseProject = projectChooser(exchange);
  for (const folder of reviewFoldersIn(foldersInScope(home, true))) {
    const id = path.basename(folder);
    const arrival = unlessFaulty(() => readReviewArrival(folder));
    const head = unlessFaulty(() => readReviewHead(folder));
    const project = chooseProject(folder, arrival, head?.review.worktree);
    if (project === undefined) continue;
    backlog.projectsFound.push(project);
    if (!head) {
      const fault = faultOf(() => readReviewHead(folder));
      if (fault) backlog.unreadable.push({ kind: 'review', id, project, code: fault.code, message: fault.message });
      continue;
    }
    const { ledger, review } = head;
    const entry = entryPath(machine, project, 'review', id);
    const sent = state.sent.get(entry);
    const hasOwnEvent = ledger.records > (arrival?.events.length ?? 0);
    // What arrived from another machine is on the remote already, so only something new is sent.
    const isNews = !hasArrived(arrival, ledger.hash) || (sent === undefined && hasOwnEvent);
    if (sent === ledger.hash || !isNews) continue;
    const readFiles = (): Map<string, Buffer> => travellingFilesOf(home, folder, project);
    const hasEnded = review.link === 'closed';
    backlog.due.push({
      kind: 'review',
      id,
      project,
      title: review.title,
      entry,
      stamp: ledger.hash,
      hasEnded,
      readFiles,
    });
  }
  return backlog;
}

/**
 * Tells which of the named projects a review belongs to: the one that it was received or sent under, else that of its
 * worktree, where that was or now is.
 */
function projectChooser({ home, machine, projects, state }: Exchange): ProjectChooser {
  const projectAt = memoize((worktree: string) => projectOfWorktree(home, worktree));
  return (folder, arrival, worktree) => {
    const parent = path.dirname(folder);
    if (isSyncedFolder(parent)) return projects.find((project) => project === arrival?.project);
    const sentUnder = projects.filter((name) =>
      state.sent.has(entryPath(machine, name, 'review', path.basename(folder))),
    );
    const worktrees = [worktree, readStandIn(parent)?.worktree].filter((one) => one !== undefined);
    return [...sentUnder, ...worktrees.map(projectAt)].find((project) => projects.includes(project));
  };
}

/** The project that a session in that folder would be filed under. A config that cannot be read names none. */
function projectOfWorktree(home: Home, cwd: string): string {
  return defaultProjectOf(unlessFaulty(() => loadConfig({ ...home, cwd }))?.settings ?? {}, { cwd });
}
