// The work in hand: the latest request, traced back through "yes", "go on" and "fix them" to what it asks.
import { questionAndAnswer } from '../../transcript/fields.ts';
import { isNudge, leansOnWhatCameBefore } from '../prose/leaning.ts';
import { isRequest } from './requests.ts';
import type { TrackedWords } from './words.ts';

const MAX_REQUESTS = 4;
const BARE_ANSWER_LENGTH = 30;

/** The earliest first. */
export function currentRequests(entries: readonly TrackedWords[]): TrackedWords[] {
  const found: TrackedWords[] = [];
  for (const request of entries.filter(isRequest).reverse()) {
    const saysNothing = isNudge(request.text) && !request.asked;
    const isRepeat = found.some(({ text }) => text === request.text);
    if (found.length === 0 || !(saysNothing || isRepeat)) found.unshift(request);
    if (!needsTheOneBefore(request, found.length === 1) || found.length === MAX_REQUESTS) break;
  }
  return found;
}

/**
 * Whether a request needs the one before it. Except for the latest request, a long "yes, but…" says enough by itself.
 */
function needsTheOneBefore({ text, asked, cutsIn }: TrackedWords, isLatest: boolean): boolean {
  if (cutsIn || isNudge(text)) return true;
  return isLatest
    ? asked !== undefined || leansOnWhatCameBefore(text)
    : text.length <= BARE_ANSWER_LENGTH && leansOnWhatCameBefore(text);
}

/** As one text, word for word. */
export function taskOf(requests: readonly TrackedWords[]): string | undefined {
  const telling = requests.filter(({ text, asked }) => asked !== undefined || !isNudge(text));
  const texts = (telling.length > 0 ? telling : requests).map(({ text, asked }) =>
    asked ? questionAndAnswer(asked.text, text) : text,
  );
  return texts.length > 0 ? texts.join('\n\n') : undefined;
}
