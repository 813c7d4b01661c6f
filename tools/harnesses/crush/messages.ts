import { asInteger, asObject, asObjects, asString, asStrings, type JsonObject } from '../../lib/json/json.ts';
import { IMAGE_PLACEHOLDER, textOf } from '../../transcript/fields.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { promptTurns } from '../reading/envelope.ts';
import type { CrushFollower } from './follower.ts';

/** After a compaction in mid-turn, Crush repeats the request in the user's role. */
const REPEATED_REQUEST = 'The previous session was interrupted because it got too long, ';

export function userTurns(message: JsonObject, isSubagent: boolean): Turn[] {
  const typed = textIn(message);
  if (typed.startsWith(REPEATED_REQUEST)) return [{ kind: 'context', text: typed }];
  if (isSubagent) return [{ kind: 'delegation', text: typed }];
  const attached = [...partsOf(message, 'binary'), ...partsOf(message, 'image_url')].map(placeholderOf);
  const words = [typed, ...attached].filter((text) => text !== '').join('\n');
  return [...promptTurns(words), ...partsOf(message, 'shell_command').flatMap(shellModeTurns)];
}

export function assistantTurns(message: JsonObject, follower: CrushFollower): Turn[] {
  const [finish] = partsOf(message, 'finish');
  const text = textIn(message);
  const hasText = /\S/.test(text);
  const isCutOff = finish === undefined || finish.reason === 'max_tokens';
  const reasoning = partsOf(message, 'reasoning').map(({ thinking }) => textOf(thinking));
  // A call whose arguments were still streaming in never ran.
  const calls = partsOf(message, 'tool_call').filter(({ finished }) => finished !== false);
  const turns: Turn[] = [
    { kind: 'reasoning', text: reasoning.join('\n') },
    { kind: 'message', text, ending: hasText && isCutOff ? 'mid_turn' : undefined },
    ...calls.flatMap((call) => follower.call(call, asString(message.id))),
    ...noticeOfStop(finish),
  ];
  const endsInSilence = finish?.reason === 'end_turn' && !hasText && calls.length === 0;
  return endsInSilence ? [...turns, { kind: 'notice', text: '', ending: 'finished' }] : turns;
}

/** One that failed or is still being written sums up nothing. */
export function summaryTurns(message: JsonObject): Turn[] {
  const [finish] = partsOf(message, 'finish');
  const notices = noticeOfStop(finish);
  return finish === undefined || notices.length > 0 ? notices : [{ kind: 'summary', text: textIn(message) }];
}

/** The data of the message's parts of one type. */
export function partsOf({ parts }: JsonObject, type: string): JsonObject[] {
  return asObjects(parts).flatMap((part) => (part.type === type ? [asObject(part.data)] : []));
}

function textIn(message: JsonObject): string {
  return textOf(partsOf(message, 'text'));
}

function placeholderOf({ MIMEType, Path }: JsonObject): string {
  const isImage = asString(MIMEType)?.startsWith('image/') ?? true;
  return isImage ? IMAGE_PLACEHOLDER : `[attached: ${textOf(Path)}]`;
}

function shellModeTurns({ command, output, exit_code }: JsonObject): Turn[] {
  return [
    { kind: 'shell-command', text: textOf(command) },
    { kind: 'context', text: textOf(output), command: asString(command), exitCode: asInteger(exit_code) },
  ];
}

function noticeOfStop({ reason, message, details }: JsonObject = {}): Turn[] {
  const text = asStrings([asString(message), asString(details)]).join(': ') || `The reply stopped: ${textOf(reason)}.`;
  if (reason === 'canceled' || reason === 'permission_denied') return [{ kind: 'notice', text, ending: 'interrupted' }];
  if (reason !== 'error' && reason !== 'content_filter') return [];
  return [{ kind: 'notice', text, ending: endingOfError(text) }];
}
