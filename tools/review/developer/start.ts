import fs from 'node:fs';
import path from 'node:path';
import { findRange } from '../../git/base.ts';
import { workingBranch } from '../../git/branch.ts';
import { describeObjects } from '../../git/objects.ts';
import { type Repository, requireRepository } from '../../git/repository.ts';
import { shortId } from '../../git/short-id.ts';
import { qualifiedId } from '../../handoff/store/names.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { withLock } from '../../lib/files/lock.ts';
import { scratchPath } from '../../lib/files/scratch.ts';
import { type Home, makeStoreFolder } from '../../lib/handoff-root.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { type RouteRequest, reviewerRoute } from '../auto/route.ts';
import { numberCriteria } from '../model/criteria.ts';
import type { HarnessSession, Terms } from '../model/events.ts';
import { requireText } from '../model/guards.ts';
import { titleOf } from '../model/title.ts';
import { type Account, readAccount, tryReadAccount } from '../round/account.ts';
import { prepareSubmission } from '../round/submission.ts';
import { REVIEW_ID, REVIEWS, repositoryFolder, writingUnder } from '../store/layout.ts';
import { locateReview } from '../store/locate.ts';
import { commandsIn, keepSecretCommands } from '../store/secret-commands.ts';
import { publish } from '../store/write.ts';
import { findReusable, type Started } from './reuse.ts';

export interface StartRequest {
  readonly actor: string;
  readonly focus?: string;
  readonly goal?: string;
  readonly criteria?: readonly string[];
  readonly checks?: readonly string[];
  /** Globs of the files that this work is meant to touch. They serve to find collisions, and narrow nothing. */
  readonly files?: readonly string[];
  readonly parent?: string;
  readonly base?: string;
  /** A stored handoff of the implementer's session. */
  readonly from?: string;
  /** The implementer's session, where the caller knows it and the environment does not tell. */
  readonly session?: HarnessSession;
  readonly reviewer?: RouteRequest;
  /** Starts a review even though one is active. */
  readonly isNew?: boolean;
  readonly skipsSummary?: boolean;
}

/** Opens round 1, or finds the active review. It does not run an automatic reviewer: `reviewRound` does. */
export async function startReview(home: Home, request: StartRequest): Promise<Started> {
  const damage = new Set<string>();
  const started = await reuseOrOpen(home, request, damage);
  return { ...started, warnings: [...damage, ...started.warnings] };
}

/** `damage` gets what is wrong with each review that is passed over. */
async function reuseOrOpen(home: Home, request: StartRequest, damage: Set<string>): Promise<Started> {
  const repository = requireRepository(home);
  const reviewer = await reviewerRoute(request.reviewer ?? {}, home.config.settings);
  const reusable = (): Started | undefined =>
    findReusable(home, repository, request, reviewer, (message) => damage.add(message));
  const active = reusable();
  if (active) return active;

  const id = `R-${nodeCrypto().randomBytes(4).toString('hex')}`;
  const parentFolder = repositoryFolder(home, repository);
  const staging = scratchPath(parentFolder, id);
  writingUnder(home, () => makeStoreFolder(home, REVIEWS, path.basename(parentFolder), path.basename(staging)));
  try {
    const { from, session } = request;
    const account = await (from === undefined
      ? tryReadAccount(home, session && qualifiedId(session.harness, session.id))
      : readAccount(home, from));
    const draft = {
      id,
      reviewer,
      ...termsOf(home, repository, request, account),
      developerSession: account.session ?? session,
    };
    const terms = { ...draft, hasSecretCommands: keepSecretCommands(home, id, commandsIn(draft)) };
    const { submission, warnings } = await prepareSubmission(home, {
      folder: staging,
      terms,
      account,
      skipsSummary: request.skipsSummary,
      requireChanges: refuseEmpty(repository, terms),
    });
    // Checks may have taken minutes, and another agent may have started the review meanwhile.
    return withLock(path.join(parentFolder, 'start.lock'), () => {
      const started = { type: 'started', terms, submission } as const;
      return (
        reusable() ?? {
          ...publish(staging, started, request.actor),
          reused: false,
          warnings: [...warnings, ...whereChecksRun(home, terms)],
        }
      );
    });
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}

function termsOf(
  home: Home,
  repository: Repository,
  request: StartRequest,
  account: Account,
): Omit<Terms, 'id' | 'hasSecretCommands'> {
  const { settings } = home.config;
  const { maxRounds, maxHandoffChars, diffPerFileChars, maxDeliveriesPerMinute, readOnlyReviewer, autoSummarize } =
    settings;
  const { base, reason } = findRange(repository, { base: request.base, withWorkingTree: true });
  const goal = request.goal?.trim() || account.goal;
  const focus = request.focus?.trim() || undefined;
  const branch = workingBranch(repository);
  return {
    title: titleOf({ goal, focus, branch }),
    worktree: repository.top,
    gitFolder: repository.commonDir,
    branch,
    base: { id: base, reason },
    goal,
    focus,
    criteria: numberCriteria(request.criteria ?? []),
    checkCommands: (request.checks ?? []).map((command) => requireText(command, '--check')),
    files: (request.files ?? []).map((glob) => requireText(glob, '--files')),
    parent: request.parent === undefined ? undefined : parentId(home, request.parent),
    handoff: account.handoff,
    settings: {
      maxRounds,
      maxHandoffChars,
      diffPerFileChars,
      maxDeliveriesPerMinute,
      readOnlyReviewer,
      autoSummarize,
      preset: settings.reviewer.preset,
    },
  };
}

/** In a monorepo, "npm test" at the top is another check than in the package that the caller stands in. */
function whereChecksRun({ cwd }: Home, { worktree, checkCommands }: Terms): string[] {
  const below = path.relative(worktree, fs.realpathSync(cwd));
  if (below === '' || checkCommands.length === 0) return [];
  return [`Checks run in ${worktree}, not here. One that is meant for this folder starts with "cd ${below} &&".`];
}

/** Any name of a larger task will do, such as a ticket's. One in the form of a review's id must be a review. */
function parentId(home: Home, given: string): string {
  return REVIEW_ID.test(given) ? path.basename(locateReview(home, given)) : requireText(given, '--parent');
}

function refuseEmpty(repository: Repository, { base }: Terms): (tree: string) => void {
  const [baseTree] = describeObjects(repository, [`${base.id}^{tree}`]);
  return (tree) => {
    if (tree !== baseTree?.id) return;
    const message = `There is nothing to review: no changes since ${shortId(base.id)}, ${base.reason}.`;
    throw new KitError('wrong_state', message, { reason: 'no_changes' });
  };
}
