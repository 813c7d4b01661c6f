import { count } from '../../lib/text/wording.ts';
import type { OwnWords, Payload, UserWords, WordsKind } from '../payload.ts';

const ID_PREFIX_LENGTH = 13;

/** All that the user said, in the sessions of the chain and then in this one. */
export function wordsInOrder(payload: Payload): UserWords[] {
  const as = (kind: WordsKind, list: readonly OwnWords[]): UserWords[] => list.map((said) => ({ ...said, kind }));
  const own = [
    ...as('prompt', payload.prompts),
    ...as('answer', payload.decisions),
    ...as('queued', payload.unanswered),
    ...as('slash-command', payload.slashCommands),
    ...as('shell-command', payload.userShellCommands),
  ];
  return [...payload.inherited, ...own.sort((one, other) => placeOf(one) - placeOf(other))];
}

/** A number that puts this session's turns in the order in which they happened. */
export function placeOf({ seq, follows }: Pick<OwnWords, 'seq' | 'follows'>): number {
  return follows === undefined ? seq : follows + 0.5;
}

export function requestsAfter(words: readonly UserWords[], seq: number): number {
  return words.filter((said) => said.kind === 'prompt' && said.from === undefined && placeOf(said) > seq).length;
}

/** Such as `, 3 requests ago`, for the end of a label. */
export function requestsAgo(requests: number): string {
  return requests > 0 ? `, ${count(requests, 'request')} ago` : '';
}

export function cite({ seq, from }: Pick<UserWords, 'seq' | 'from'>): string {
  return from === undefined ? `#${seq}` : `#${seq} of ${from.slice(0, ID_PREFIX_LENGTH)}`;
}
