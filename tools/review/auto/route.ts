import { findHarness, requireHarness } from '../../harnesses/index.ts';
import { programFor } from '../../harnesses/launch/plan.ts';
import type { Settings } from '../../lib/config/settings.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Peer, Route } from '../model/events.ts';
import { requireText } from '../model/guards.ts';

export const DEFAULT_TIMEOUT_SECONDS = 1_800;
/** In place of a harness: the rounds are claimed by hand, whatever the config says. */
const NO_REVIEWER = 'none';

export interface RouteRequest {
  readonly harness?: string;
  readonly command?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly timeoutSeconds?: number;
}

/** What was asked for, filled in from the config. `undefined` where neither names an automatic reviewer. */
export async function reviewerRoute(
  request: RouteRequest,
  { reviewer, readOnlyReviewer }: Settings,
): Promise<Route | undefined> {
  if (request.harness === NO_REVIEWER) return routeTo('reviewer', { ...request, harness: undefined });
  const name = request.harness ?? (request.command === undefined ? reviewer.harness : undefined);
  if (request.harness === undefined && name !== undefined && !findHarness(name)) {
    const cure = 'Change it with "handoff config set reviewer.harness HARNESS".';
    throw new KitError('usage', `The setting reviewer.harness is "${name}", which is no harness. ${cure}`);
  }
  const harness = name === undefined ? undefined : requireHarness(name);
  // A model that was chosen for one harness means nothing to another.
  const configured = harness && harness === findHarness(reviewer.harness ?? harness.name) ? reviewer : {};
  const filled = {
    ...request,
    harness: name,
    model: request.model ?? configured.model,
    effort: request.effort ?? configured.effort,
  };
  const route = await routeTo('reviewer', filled);
  if (harness && readOnlyReviewer && !(await programFor(harness)).canLockDown) {
    throw new KitError('usage', `${harness.title} cannot be locked down to reading only, so it cannot be a reviewer.`);
  }
  return route;
}

export async function routeTo(peer: Peer, request: RouteRequest): Promise<Route | undefined> {
  const { command, model, effort, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = request;
  if (request.harness === undefined) {
    if ((model ?? effort) !== undefined) throw new KitError('usage', `--model and --effort need --${peer} HARNESS.`);
    if (command !== undefined) return { command: requireText(command, `--${peer}-command`), timeoutSeconds };
    if (request.timeoutSeconds === undefined) return undefined;
    throw new KitError('usage', `--timeout needs --${peer} or --${peer}-command.`);
  }
  if (command !== undefined) throw new KitError('usage', `Give --${peer} or --${peer}-command, not both.`);
  const harness = requireHarness(request.harness);
  await programFor(harness, { model, effort });
  return { harness: harness.name, model, effort, timeoutSeconds };
}
