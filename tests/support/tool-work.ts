import assert from 'node:assert/strict';
import type { JsonObject } from '../../tools/lib/json/json.ts';
import type { TranscriptFormat } from '../../tools/transcript/format.ts';
import type { Turn } from '../../tools/transcript/turn.ts';
import { replay } from './replay.ts';

/** As a timeline holds a turn. */
const stored = ({ folder, ...turn }: Turn): Turn => JSON.parse(JSON.stringify(turn));

export function restate(format: TranscriptFormat, turns: readonly Turn[], info = { cwd: '/repo' }): Turn[] {
  const restater = format.createRestater?.(info);
  assert.ok(restater);
  return turns.map(stored).flatMap((turn) => restater(turn).map(stored));
}

/** `replay`, which also fails if restating what the reader gave changes it. */
export function replayAndRestate(format: TranscriptFormat, records: readonly JsonObject[]) {
  const read = replay(format, records);
  const turns = read.turns.map(stored);
  assert.deepEqual(restate(format, turns, { cwd: read.info.cwd ?? '/repo' }), turns, 'Restating changed a turn.');
  return { ...read, turns };
}

/** A line for each command and edit, with how each of its results left it. */
export function workIn(turns: readonly Turn[]): string[] {
  const standing = ({ running, exitCode, failed }: Turn) =>
    running ? 'running' : (exitCode ?? (failed ? 'failed' : 'ended'));
  return turns
    .filter(({ command, files }) => command ?? files?.length)
    .map((turn) => {
      const isAbout = ({ kind, outputOf, callId }: Turn) => kind === 'result' && (outputOf ?? callId) === turn.callId;
      const results = turn.kind === 'result' ? [turn] : turns.filter(isAbout);
      return `${turn.command ?? `edit ${turn.files?.join(' ')}`} => ${results.map(standing).join(' ')}`;
    });
}
