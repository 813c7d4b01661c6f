import { asInteger, asLabel, asObjects, asString, type JsonObject } from '../../../lib/json/json.ts';
import { commandLine } from '../../../lib/text/wording.ts';
import { textOf } from '../../../transcript/fields.ts';
import type { ConversationSink } from '../../../transcript/format.ts';
import { endingOfError } from '../../../transcript/obstacle.ts';
import type { Turn } from '../../../transcript/turn.ts';
import { promptTurns } from '../../reading/envelope.ts';
import type { PiFollower } from './follower.ts';
import { obstacles } from './obstacles.ts';
import { callTurn, resultTurns } from './tools.ts';

/** What `/skill:name words` expands to. */
const SKILL = /^<skill name="([^"]+)" location="[^"]+">\n[\s\S]*?\n<\/skill>(?:\n\n|$)/;
/** What an `@path` argument expands to. The path is always absolute. */
const ATTACHED_FILE = /<file name="((?:\/|[A-Za-z]:\\)[^"\n]*)">[\s\S]*?<\/file>\n/g;
const FILE_END = '</file>\n';
/** oh-my-pi broke the reply off itself, to go on in another way. */
const SILENT_ABORT = '__omp.silent_abort__';

export function turnsOfMessage(message: JsonObject, conversation: ConversationSink, follower: PiFollower): Turn[] {
  switch (message.role) {
    case 'user':
      if (!isAddedForUser(message)) return userTurns(textOf(message.content));
      return [{ kind: conversation.info.parentSession ? 'delegation' : 'context', text: textOf(message.content) }];
    case 'assistant':
      return assistantTurns(message, conversation, follower);
    case 'toolResult':
      return resultTurns(message, follower);
    case 'bashExecution':
      return shellModeTurns(message);
    case 'pythonExecution':
      return shellModeTurns({ ...message, command: `python -c ${commandLine([textOf(message.code)])}` });
    case 'fileMention':
      return [{ kind: 'context', text: textOf(asObjects(message.files).map(({ content }) => content)) }];
    case 'developer':
    case 'custom':
    case 'hookMessage':
      return [{ kind: 'context', text: textOf(message.content) }];
    case 'system':
      return [];
    default:
      conversation.countUnknown(`role ${asLabel(message.role)}`);
      return [];
  }
}

/** oh-my-pi marks what it, or another agent, wrote in the user's role. */
export function isAddedForUser({ role, attribution, synthetic }: JsonObject): boolean {
  return role === 'user' && (attribution === 'agent' || synthetic === true);
}

export function userTurns(text: string): Turn[] {
  const skill = SKILL.exec(text);
  if (!skill) return typedTurns(text);
  const [task, ...attached] = typedTurns(text.slice(skill[0].length));
  return [{ kind: 'slash-command', text: `/skill:${skill[1]} ${task?.text ?? ''}`.trimEnd() }, ...attached];
}

function typedTurns(text: string): Turn[] {
  // Searching only up to the last closing tag keeps tags that never close from taking quadratic time.
  const end = text.includes(FILE_END) ? text.lastIndexOf(FILE_END) + FILE_END.length : 0;
  const files = [...text.slice(0, end).matchAll(ATTACHED_FILE)];
  if (files.length === 0) return promptTurns(text);
  const words = `${text.slice(0, end).replace(ATTACHED_FILE, '\n')}${text.slice(end)}`;
  const typed = words.trim() || files.map(([, file]) => `@${file}`).join(' ');
  return [
    { kind: 'prompt', text: typed },
    { kind: 'context', text: files.map(([block]) => block).join('') },
  ];
}

function assistantTurns(message: JsonObject, conversation: ConversationSink, follower: PiFollower): Turn[] {
  const { content, stopReason } = message;
  const stop = noticeOfStop(message);
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
  const turns = blocks.flatMap((block: JsonObject): Turn | Turn[] => {
    const text = textOf(block);
    if (block.type === 'text') {
      return stopReason === 'length' && /\S/.test(text)
        ? { kind: 'message', text, ending: 'mid_turn' }
        : { kind: 'message', text };
    }
    if (block.type === 'thinking') return block.redacted ? [] : { kind: 'reasoning', text: textOf(block.thinking) };
    // The calls in a reply that broke off are never run.
    if (block.type === 'toolCall') return stop ? [] : callTurn(block, follower);
    conversation.countUnknown(`block ${asLabel(block.type)}`);
    return [];
  });
  return stop ? [...turns, stop] : turns;
}

function noticeOfStop({ stopReason, errorMessage, errorStatus }: JsonObject): Turn | undefined {
  if (errorMessage === SILENT_ABORT) return { kind: 'notice', text: 'The reply was broken off.', ending: 'mid_turn' };
  const text = asString(errorMessage) ?? `The reply stopped: ${asLabel(stopReason)}.`;
  if (stopReason === 'aborted') return { kind: 'notice', text, ending: 'interrupted' };
  return stopReason === 'error'
    ? { kind: 'notice', text, ending: endingOfError(`${asInteger(errorStatus)} ${text}`, obstacles) }
    : undefined;
}

/** With `!!` the user keeps a command from the model, so the next agent does not get it either. */
function shellModeTurns({ command, output, exitCode, cancelled, excludeFromContext }: JsonObject): Turn[] {
  if (excludeFromContext === true) return [];
  const outcome = cancelled === true ? { failed: true } : { exitCode: asInteger(exitCode) };
  return [
    { kind: 'shell-command', text: textOf(command) },
    { kind: 'context', text: textOf(output), command: asString(command), ...outcome },
  ];
}
