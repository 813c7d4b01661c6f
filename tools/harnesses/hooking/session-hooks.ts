// The protocol for hooks on a session's events, which several harnesses share.
import { asString } from '../../lib/json/json.ts';
import type { HookSetup } from '../contract/setup.ts';

export const COMMON_EVENTS: HookSetup['events'] = {
  Stop: 'stop',
  PreCompact: 'capture',
  SessionEnd: 'capture',
  SessionStart: 'start',
  PreToolUse: 'guard',
};

export const COMMON_PROTOCOL: Pick<HookSetup, 'entry' | 'readEvent' | 'addContext' | 'goOn' | 'tellUser'> = {
  entry: (command, timeout) => ({ hooks: [{ type: 'command', command, timeout }] }),
  readEvent: (payload) => ({
    sessionId: asString(payload.session_id),
    cwd: asString(payload.cwd),
    transcript: asString(payload.transcript_path),
    lastMessage: asString(payload.last_assistant_message),
    followsCompaction: payload.source === 'compact',
  }),
  // At the top level, `additionalContext` would be ignored.
  addContext: (additionalContext) => ({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } }),
  goOn: (reason) => ({ decision: 'block', reason }),
  tellUser: (systemMessage) => ({ systemMessage }),
};

export const entryInMilliseconds: HookSetup['entry'] = (command, timeoutSeconds) =>
  COMMON_PROTOCOL.entry(command, timeoutSeconds * 1000);
