import { asInteger, asObject, asString, isObject, type JsonObject } from '../../../lib/json/json.ts';
import { asTime, textOf } from '../../../transcript/fields.ts';
import { endingOfError } from '../../../transcript/obstacle.ts';
import type { Turn } from '../../../transcript/turn.ts';
import type { OpenCodeFollower } from './follower.ts';
import { obstacles } from './obstacles.ts';
import { toolTurns, withSnapshotFiles } from './tools.ts';

const SILENT_END: Turn = { kind: 'notice', text: 'The turn ended without a reply.', ending: 'finished' };

/** An assistant message is one call to the model, with the results of the tools that it asked for. */
export function assistantTurns(message: JsonObject, parts: readonly JsonObject[], follower: OpenCodeFollower): Turn[] {
  const failure = isObject(message.error) ? [failureNotice(message.error)] : [];
  if (message.summary === true) {
    // A summary that failed, or is still being written, has replaced nothing.
    const isWhole = failure.length === 0 && isComplete(message);
    return isWhole ? [{ kind: 'summary', text: textOf(parts.filter((part) => part.type === 'text')) }] : failure;
  }
  const goesOn = !isComplete(message) || message.finish === 'tool-calls' || message.finish === 'length';
  const turns = parts.flatMap((part) => (part.type === 'tool' ? toolTurns(part, follower) : textTurns(part, goesOn)));
  const isSilentEnd = message.finish === 'stop' && !failure[0] && turns.every(({ kind }) => kind === 'reasoning');
  const followed = withSnapshotFiles(turns, parts).flatMap((turn) =>
    turn.kind === 'result' ? follower.result(turn) : follower.other(turn, message.agent ?? message.mode),
  );
  return [...followed, ...(isSilentEnd ? [SILENT_END] : failure)];
}

/** OpenCode records no exit code for a command that the user ran. */
export function shellModeTurns(parts: readonly JsonObject[]): Turn[] {
  return parts.flatMap((part): Turn[] => {
    const { input, output } = asObject(part.state);
    const command = textOf(asObject(input).command);
    return [
      { kind: 'shell-command', text: command },
      { kind: 'context', text: textOf(output), command },
    ];
  });
}

function isComplete({ time, finish }: JsonObject): boolean {
  return asObject(time).completed !== undefined || finish !== undefined;
}

export function textTurns(part: JsonObject, goesOn: boolean): Turn[] {
  const text = asString(part.text);
  if (!text?.trim()) return [];
  const ts = asTime(asObject(part.time).start);
  if (part.type === 'reasoning') return [{ kind: 'reasoning', text, ts }];
  if (part.type !== 'text') return [];
  if (part.synthetic === true || part.ignored === true) return [{ kind: 'context', text, ts }];
  return [{ kind: 'message', text, ts, ending: goesOn ? 'mid_turn' : undefined }];
}

/** The response's headers and body are left out: they can hold cookies and account details. */
export function failureNotice({ name, data }: JsonObject): Turn {
  const { message, statusCode } = asObject(data);
  const status = asInteger(statusCode) === undefined ? '' : ` (HTTP ${statusCode})`;
  const text = `${asString(message) ?? asString(name) ?? 'The request failed.'}${status}`;
  const ending = name === 'MessageAbortedError' ? 'interrupted' : endingOfError(`${asString(name)} ${text}`, obstacles);
  return { kind: 'notice', text, ending };
}
