// A message of OpenCode 2 has a `type` where the older ones have a `role`.
import { asInteger, asObject, asObjects, asString, isObject, type JsonObject } from '../../../../lib/json/json.ts';
import { textOf } from '../../../../transcript/fields.ts';
import type { ConversationSink } from '../../../../transcript/format.ts';
import type { Turn } from '../../../../transcript/turn.ts';
import { type Outcome, STOPPED } from '../../../reading/background-commands.ts';
import { assistantTurns, failureNotice } from '../assistant-turns.ts';
import type { OpenCodeFollower } from '../follower.ts';
import { userTurns } from '../user-turns.ts';
import { olderError, olderParts, olderReply } from './reply.ts';

export const SWITCHES = new Set<unknown>(['agent-switched', 'model-switched', 'location-switched']);
const SHELL_REPORT = /^<shell [\s\S]*?">\n([\s\S]*)\n<\/shell>$/;
const USERS_SHELL_REPORT = 'The following shell command was executed by the user';

export interface Version2State {
  projectRoot?: string;
  /** The last reply said why it stopped, which the row that closes the turn says again. */
  hasToldFailure?: boolean;
}

export interface Reading {
  readonly conversation: ConversationSink;
  readonly follower: OpenCodeFollower;
  readonly state: Version2State;
}

export function turnsOfMessage(message: JsonObject, content: readonly JsonObject[], reading: Reading): Turn[] {
  const { conversation, follower, state } = reading;
  switch (message.type) {
    case 'user':
      state.hasToldFailure = false;
      return promptOf(message, conversation.info.parentSession ? 'delegation' : 'prompt');
    case 'queued':
      return [{ kind: conversation.info.parentSession ? 'context' : 'queued', text: textOf(message.text) }];
    case 'assistant':
      state.hasToldFailure = isObject(message.error);
      return assistantTurns(olderReply(message), olderParts(message, content, state.projectRoot), follower);
    case 'shell':
      return shellModeTurns(message);
    case 'skill':
      return [
        { kind: 'slash-command', text: `/${textOf(message.name)}` },
        { kind: 'context', text: textOf(message.text) },
      ];
    case 'synthetic':
    case 'system':
      return addedTurns(message, follower);
    // One that failed, or is still being written, has replaced nothing.
    case 'compaction':
      return message.status === 'completed' ? [{ kind: 'summary', text: textOf(message.summary) }] : [];
    case 'idle':
      return state.hasToldFailure ? [] : earlyEnd(message);
    default:
      if (!SWITCHES.has(message.type)) conversation.countUnknown(asString(message.type) ?? '(none)');
      return [];
  }
}

export function promptOf({ text, files }: JsonObject, kind: 'prompt' | 'delegation'): Turn[] {
  const attached = asObjects(files).map(({ mime, name }) => ({ type: 'file', mime, filename: name }));
  return userTurns([{ type: 'text', text }, ...attached], kind);
}

function shellModeTurns({ command, output, exit, status }: JsonObject): Turn[] {
  const outcome = status === 'running' ? {} : outcomeOf(exit);
  return [
    { kind: 'shell-command', text: textOf(command) },
    { kind: 'context', text: textOf(asObject(output).output), command: asString(command), ...outcome },
  ];
}

/** A command that the user ran has a row of its own, so the report that repeats it is dropped. */
function addedTurns(message: JsonObject, follower: OpenCodeFollower): Turn[] {
  const text = textOf(message.text);
  const { source, shellID, exit } = asObject(message.metadata);
  if (source !== 'shell') return follower.other({ kind: 'context', text });
  if (text.startsWith(USERS_SHELL_REPORT)) return [];
  const news = { text: SHELL_REPORT.exec(text)?.[1] ?? text, outcome: outcomeOf(exit) };
  const results = follower.commands.piece(asString(shellID), news);
  follower.commands.forget(asString(shellID));
  return results.length > 0 ? results : [{ kind: 'context', text }];
}

function outcomeOf(exit: unknown): Outcome {
  const exitCode = asInteger(exit);
  return exitCode === undefined ? STOPPED : { exitCode };
}

function earlyEnd({ outcome, error }: JsonObject): Turn[] {
  if (outcome === 'interrupted') return [{ kind: 'notice', text: 'The turn was interrupted.', ending: 'interrupted' }];
  return outcome === 'failed' ? [failureNotice(olderError(asObject(error)))] : [];
}
