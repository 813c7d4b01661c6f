import { asKitError } from '../../lib/errors/errors.ts';
import { openFile } from '../../lib/files/byte-source.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { openTranscript, streamTurns } from '../../transcript/transcript.ts';
import type { Subagent } from '../../transcript/turn.ts';
import { addTurn, emptyDigest } from '../digest/digest.ts';
import type { WorkContext } from '../digest/work-context.ts';
import type { StoredTurn } from '../store/timeline.ts';
import { toStoredTurn } from './stored-turn.ts';

const MAX_TEXT_BYTES = 2000;
const MAX_COMMANDS = 20;
const MAX_FILES = 200;

/** What a sub-agent's own log shows it to have done. The harness deletes that log one day; this stays. */
export function reportOn(subagent: Subagent, format: TranscriptFormat, context: WorkContext): StoredTurn['subagent'] {
  if (subagent.source === undefined) return subagent;
  const digest = emptyDigest();
  try {
    const transcript = openTranscript(openFile(subagent.source), [format]);
    try {
      streamTurns(transcript, (turn, seq) => addTurn(digest, { ...toStoredTurn(turn, undefined), seq }, context));
    } finally {
      transcript.close();
    }
  } catch (error) {
    if (asKitError(error)) return subagent;
    throw error;
  }
  const short = (text: string | undefined): string | null =>
    text === undefined ? null : cutMiddle(text, MAX_TEXT_BYTES).text;
  return {
    ...subagent,
    prompt: short(digest.words.goal?.text),
    finalText: short(digest.replies.last.at(-1)?.text),
    commands: digest.work.commands.slice(-MAX_COMMANDS).map(({ seq, ...run }) => run),
    filesChanged: [...digest.work.edits.files.keys()].slice(-MAX_FILES).map((path) => ({ path })),
  };
}
