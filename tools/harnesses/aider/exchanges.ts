// Cuts a session into what the user entered, and all that came of each entry.
import { KitError } from '../../lib/errors/errors.ts';
import { MAX_TEXT_LINES } from '../../lib/json/limits.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { type Block, blocksIn } from './blocks.ts';

/** After "all" or "skip all", Aider answers its next questions itself, in the user's place. */
const OWN_ANSWER = /\(Y\)es\/\(N\)o.* \[(?:Yes|No)\]: \w*$/;
/** These commands write their message down once more, as they send it. */
export const SENDS_A_MESSAGE = /^\/(?:ask|code|architect|context)\s+(?=\S)/;

/** What the user entered, and all that came of it. The first has no input, and holds what Aider says at its start. */
type Exchange = {
  readonly input?: string;
  readonly blocks: Block[];
};

export function exchangesIn(session: string, name: string): Exchange[] {
  const lines = session.split(/\r\n|[\r\n]/, MAX_TEXT_LINES + 1);
  if (lines.length > MAX_TEXT_LINES) {
    throw new KitError(
      'invalid_input',
      `The session ${name} is over the limit of ${withCommas(MAX_TEXT_LINES)} lines.`,
    );
  }
  const exchanges: Exchange[] = [{ blocks: [] }];
  for (const { from, text } of blocksIn(lines.slice(1))) {
    const { input = '', blocks } = exchanges.at(-1) as Exchange;
    const isRepeat = blocks.length === 0 && SENDS_A_MESSAGE.test(input) && input.replace(SENDS_A_MESSAGE, '') === text;
    if (from !== 'user') blocks.push({ from, text });
    else if (OWN_ANSWER.test(text.split('\n', 1)[0] ?? '')) blocks.push({ from: 'program', text });
    else if (!isRepeat) exchanges.push({ input: text, blocks: [] });
  }
  return exchanges;
}
