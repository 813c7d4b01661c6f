import path from 'node:path';
import type { HarnessHooks, ToolCall } from '../../harnesses/contract/hooks.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import type { JsonObject } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { redactingFor } from '../../lib/redaction/scope.ts';
import { explainRefusal } from '../judging/advice.ts';
import { canBeAuthorized, judgeAndSpend } from '../judging/decide.ts';
import { type FilesRequest, openGate, type PermissionRequest, shellLine } from '../judging/gate.ts';
import { findProject } from '../policy/project.ts';

/** A harness runs the tool when its hook is late. */
const LOCK_WAIT_MS = 2_000;

export interface HookCall {
  readonly harness: string;
  readonly hooks: HarnessHooks;
  readonly payload: JsonObject;
  readonly policyFile: string | undefined;
}

/** The objection to print, or `undefined` for none: saying "allow" would skip the harness's own questions. */
export async function answerHook(call: HookCall, surroundings: Surroundings): Promise<JsonObject | undefined> {
  const { policyFile } = call;
  const everyHooks = await Promise.all(HARNESSES.map((harness) => harness.hooks?.()));
  const { hooks, toolCall } = readCall(call, everyHooks);
  const request = requestOf(toolCall);
  if (!request) return undefined;
  const home = findHome({ ...surroundings, cwd: path.resolve(surroundings.cwd, toolCall.cwd ?? '.') });
  const gate = {
    ...openGate(home, policyFile && path.resolve(surroundings.cwd, policyFile)),
    // The store holds the briefs that a continued session is told to read.
    ownFolders: () => [...hooks.ownFolders(home), home.root],
    hookSettings: () => settingsOf(everyHooks, home),
  };
  const judgement = judgeAndSpend(gate, request, LOCK_WAIT_MS);
  const { decision, obstacles, authorizedBy } = judgement;
  if (obstacles.length === 0 && authorizedBy.length === 0) return undefined;

  // Loaded only now: nearly every call ends above, and the agent waits for each.
  const [{ appendToLog }, { decisionRecord }] = await Promise.all([
    import('../log/log.ts'),
    import('../log/records.ts'),
  ]);
  redactingFor(surroundings, () =>
    appendToLog(home, decisionRecord(decision, request, `hook ${call.harness}`, home.cwd), LOCK_WAIT_MS),
  );
  if (obstacles.length === 0) return undefined;
  if (hooks.canAsk && obstacles.every(canBeAuthorized))
    return hooks.objection('ask', `Handoff Kit: ${decision.reason}`);
  return hooks.objection('deny', `Handoff Kit: ${explainRefusal(judgement, home)}`);
}

/**
 * Some harnesses also run the hooks in another harness's settings. Such a guest adds its own folders, and gets an
 * answer that both would understand.
 */
function readCall(
  { hooks: host, payload }: HookCall,
  everyHooks: readonly (HarnessHooks | undefined)[],
): { hooks: HarnessHooks; toolCall: ToolCall } {
  for (const guest of everyHooks) {
    const toolCall = guest?.readGuestCall?.(payload);
    if (!guest || !toolCall) continue;
    const hooks: HarnessHooks = {
      ...host,
      objection: (decision, reason) => ({ ...guest.objection(decision, reason), ...host.objection(decision, reason) }),
      ownFolders: (surroundings) => [...guest.ownFolders(surroundings), ...host.ownFolders(surroundings)],
    };
    return { hooks, toolCall };
  }
  return { hooks: host, toolCall: host.readToolCall(payload) };
}

/**
 * The hook settings of every harness, since an agent can start another one. Those of the project's top folder count
 * too, as the shell may be in a subfolder.
 */
function settingsOf(everyHooks: readonly (HarnessHooks | undefined)[], home: Home): string[] {
  const folders = [...new Set([home.cwd, findProject(home)])];
  return everyHooks.flatMap((hooks) => folders.flatMap((cwd) => hooks?.settingsPaths({ ...home, cwd }) ?? []));
}

function requestOf({ tool, action }: ToolCall): PermissionRequest | FilesRequest | undefined {
  switch (action.type) {
    case 'shell':
      return { command: action.shell ? ['pwsh', '-Command', action.command] : shellLine(action.command) };
    case 'files':
      return action.reads.length + action.writes.length > 0 ? action : undefined;
    case 'unknown':
      // Like a program of that name: R1, unless a command rule names it.
      return { command: [tool] };
    case 'inert':
      return undefined;
  }
}
