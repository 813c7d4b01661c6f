import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Harness } from '../../harnesses/contract/harness.ts';
import type { HookSetup, Moment, SessionEvent } from '../../harnesses/contract/setup.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import type { JsonObject } from '../../lib/json/json.ts';
import { packagePath } from '../../lib/places/package-files.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { runProcess } from '../../lib/process/run.ts';
import { REVIEWING_VARIABLE } from '../../review/actor.ts';

const CAPTURE_AT_STOP_MS = 20_000;

export interface HookCall {
  readonly moment: Exclude<Moment, 'guard'>;
  readonly harness: Harness;
  readonly setup: HookSetup;
  readonly payload: JsonObject;
  warn(message: string): void;
}

/** What to print for the harness, or `undefined` for nothing. Each part loads only if its setting is on. */
export async function answerSessionHook(call: HookCall, surroundings: Surroundings): Promise<JsonObject | undefined> {
  const { moment, harness, setup, warn } = call;
  const event = setup.readEvent(call.payload);
  const namesASession = event.sessionId !== undefined || event.transcript !== undefined;
  if (!namesASession || surroundings.env[REVIEWING_VARIABLE]) return undefined;
  if (moment === 'start' && !event.followsCompaction) return undefined;
  const cwd = path.resolve(surroundings.cwd, event.cwd ?? '.');
  const home = findHome(existsSync(cwd) ? { ...surroundings, cwd } : surroundings);
  if (moment === 'stop') return answerStop(home, call, event);
  if (!home.config.settings.autoCapture) return undefined;

  const folder = await (await import('./capture.ts')).captureCaller(home, harness, event, warn);
  if (folder === undefined || moment === 'capture') return undefined;
  const { rulesAfterCompaction, rulesIfNewlyCompacted } = await import('./rules.ts');
  const rules = moment === 'start' ? rulesAfterCompaction(home, folder) : rulesIfNewlyCompacted(home, folder);
  return rules === undefined ? undefined : setup.addContext(rules);
}

async function answerStop(home: Home, call: HookCall, event: SessionEvent): Promise<JsonObject | undefined> {
  const { autoCapture, autoContinue } = home.config.settings;
  if (autoCapture) await captureWithinLimit(home, call);
  if (!autoContinue) return undefined;
  const { continueReview } = await import('./auto-continue.ts');
  const reader = call.setup.missesNextStop ? 'agent' : 'loop';
  const { feedback, notice } = await continueReview(home, call.harness, event, reader);
  if (feedback !== undefined) return call.setup.goOn(feedback);
  if (notice === undefined) return undefined;
  if (!call.setup.tellUser) call.warn(notice);
  return call.setup.tellUser?.(`Handoff Kit: ${notice}`);
}

/**
 * The stop hook's time limit is long enough for a whole review, so the capture gets a shorter one. Only a process of
 * its own can be stopped in time.
 */
async function captureWithinLimit(home: Home, { harness, payload, warn }: HookCall): Promise<void> {
  const command = [process.execPath, packagePath('dist', 'install.cjs'), 'hook', 'capture', '--harness', harness.name];
  const options = { surroundings: home, input: JSON.stringify(payload), timeoutMs: CAPTURE_AT_STOP_MS };
  const { stderr, stoppedBy } = await runProcess(command, options);
  if (stoppedBy === 'timeout')
    warn(`The capture took over ${CAPTURE_AT_STOP_MS / 1000} s. "handoff capture" has no limit.`);
  else if (stderr !== '') warn(stderr);
}
