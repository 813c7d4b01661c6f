import { Draft } from '../git/mirror/draft.ts';
import { faultOf } from '../lib/errors/best-effort.ts';
import { withCommas } from '../lib/text/wording.ts';
import type { Due } from './due.ts';
import { dueHandoffs } from './due-handoffs.ts';
import { dueReviews } from './due-reviews.ts';
import type { Exchange, Failure } from './exchange.ts';
import { machineFile } from './layout.ts';
import { describeMachine } from './senders.ts';
import { countItems } from './wording.ts';

export interface Outbox {
  /** `undefined` in a dry run, and where the remote has it all. */
  readonly commit: string | undefined;
  readonly going: readonly Due[];
  readonly withheld: readonly Failure[];
  /** What need not be looked at again, once the commit is pushed. */
  readonly settled: readonly Due[];
  /** Named, but with nothing here. */
  readonly unknownProjects: readonly string[];
}

/** Verifies all that is due, and makes one commit of it on top of `tip`. It only adds to this machine's folder. */
export function fillOutbox(exchange: Exchange, tip: string | undefined): Outbox {
  const { mirror, machine, projects, isDryRun } = exchange;
  const backlogs = projects.length > 0 ? [dueHandoffs(exchange), dueReviews(exchange)] : [];
  const due = backlogs.flatMap((backlog) => backlog.due);
  const withheld = backlogs.flatMap(({ unreadable }) => unreadable);
  const draft = isDryRun ? undefined : new Draft(mirror, tip);
  const going: Due[] = [];
  for (const [index, item] of due.entries()) {
    exchange.onStep(`Packing ${withCommas(index + 1)} of ${withCommas(due.length)}`);
    let files = new Map<string, Buffer>();
    const fault = faultOf(() => {
      files = item.readFiles();
    });
    if (fault) {
      withheld.push({ kind: item.kind, id: item.id, project: item.project, code: fault.code, message: fault.message });
      continue;
    }
    draft?.putFolder(item.entry, files);
    going.push(item);
  }
  if (going.length > 0) draft?.putFile(machineFile(machine), describeMachine(mirror, machine));
  const found = new Set(backlogs.flatMap(({ projectsFound }) => projectsFound));
  return {
    commit: going.length > 0 ? draft?.commit(`Sync ${countItems(going)}`) : undefined,
    going,
    withheld,
    settled: [...going, ...due.filter(({ hasEnded }) => hasEnded)],
    unknownProjects: projects.filter((project) => !found.has(project)),
  };
}
