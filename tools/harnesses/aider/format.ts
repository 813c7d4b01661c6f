// The records are those that the store makes of a session: its header, and then one for each exchange.
import { asInteger, asObject, asObjects, asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import { count } from '../../lib/text/wording.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import { type Launch, readBanner } from './banner.ts';
import type { Block } from './blocks.ts';
import { lastSessionIn } from './history.ts';
import { exchangeTurns } from './turns.ts';

export const format: TranscriptFormat = {
  name: 'aider',
  recognises: ({ aiderSession }) => isObject(aiderSession),
  recordsOfText: lastSessionIn,
  glance: (record, info) => turnsOf(record, info, {}),
  createReader(conversation, _named, saved) {
    const launch = (saved ?? {}) as Launch;
    return {
      state: launch,
      read(record) {
        const earlier = asInteger(asObject(record.aiderSession).earlierSessions);
        if (earlier) conversation.warn(aboutEarlierSessions(earlier));
        for (const turn of turnsOf(record, conversation.info, launch)) conversation.add(turn);
      },
    };
  },
};

function turnsOf(record: JsonObject, info: SessionInfo, launch: Launch): Turn[] {
  if (isObject(record.aiderSession)) {
    info.id = asString(record.aiderSession.id);
    info.cwd = asString(record.aiderSession.cwd);
  }
  const input = asString(record.input);
  const blocks = asObjects(record.blocks).map(
    ({ from, text }): Block => ({ from: from === 'model' ? from : 'program', text: asString(text) ?? '' }),
  );
  for (const { from, text } of blocks) if (from === 'program') readBanner(text, info, launch);
  return exchangeTurns(input, blocks, launch);
}

function aboutEarlierSessions(amount: number): string {
  const cure = 'With AIDER_CHAT_HISTORY_FILE set to it, "handoff sessions" lists them all.';
  return `Only the last session of the history was read, without ${count(amount, 'earlier one')}. ${cure}`;
}
