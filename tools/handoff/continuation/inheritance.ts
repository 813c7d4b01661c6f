import path from 'node:path';
import { promptFileNamedIn } from '../../harnesses/prompt-file.ts';
import { asKitError } from '../../lib/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { readUserText } from '../../lib/user-file.ts';
import { wordsInOrder } from '../brief/user-items.ts';
import type { Payload, UserWords } from '../payload.ts';
import { foldersOfId, identify } from '../store/locate.ts';
import type { Inheritance } from '../store/timeline.ts';
import { readPayload, withView } from '../store/view.ts';
import { END_MARKER, findMarker, markerLine, type Origin, SUPPLEMENT_HEADING } from './marker.ts';

const QUOTED_WORDS = /^(?:#(\d+)(?: of (\S+?))?(?:,.*)?|As set for this handoff):\n((?:>.*(?:\n|$))+)/gm;

type Handed = Omit<Inheritance, 'note'>;

/** What a continuation prompt hands on, so that the next brief quotes the user once and nests no brief. */
export function inheritanceIn(message: string, home: Home): Inheritance | undefined {
  const origin = findMarker(message.replaceAll('\r\n', '\n'));
  if (!origin) return undefined;
  const prompt = (promptBehindPointer(message, origin) ?? message).replaceAll('\r\n', '\n');
  const start = findMarker(prompt)?.index ?? 0;
  const end = prompt.indexOf(`\n${END_MARKER}`, start);
  // Only we open a message with the marker. Further down it counts only around a whole prompt that was pasted there.
  if (start > 0 && end < 0) return undefined;

  const after = end < 0 ? '' : prompt.slice(end + END_MARKER.length + 1).replace(SUPPLEMENT_HEADING, '');
  const note = [prompt.slice(0, start).trim(), after.trim()].filter(Boolean).join('\n\n');
  const parent = storedParent(home, origin);
  return {
    ...(parent ? fromPayload(parent, origin) : fromBrief(prompt.slice(start, end < 0 ? undefined : end), origin)),
    note: note || undefined,
  };
}

/** The transcript names the file, so it is used only if it is the very prompt that the marker announces. */
function promptBehindPointer(message: string, origin: Origin): string | undefined {
  const file = message.includes(END_MARKER) ? undefined : promptFileNamedIn(message);
  const prompt = file && path.isAbsolute(file) ? unlessFaulty(() => readUserText(file, { code: 'io' })) : undefined;
  return prompt?.startsWith(markerLine(origin)) ? prompt : undefined;
}

function storedParent(home: Home, { id, project }: Origin): Payload | undefined {
  const folders = foldersOfId(home, id);
  const folder =
    folders.length === 1 ? folders[0] : folders.find((candidate) => identify(candidate).project === project);
  return folder === undefined ? undefined : unlessFaulty(() => withView(folder, readPayload));
}

function fromPayload(parent: Payload, { id, harness, turn }: Origin): Handed {
  const wasHanded = ({ seq, from }: Pick<UserWords, 'seq' | 'from'>): boolean => from !== undefined || seq <= turn;
  const source = parent.goalSource ?? { seq: 0, from: id };
  return {
    chain: [...parent.chain, { id, harness }],
    goal:
      parent.goal !== null && wasHanded(source)
        ? { seq: source.seq, from: source.from ?? id, text: parent.goal }
        : undefined,
    words: wordsInOrder(parent)
      .filter(wasHanded)
      .map((said) => ({ ...said, from: said.from ?? id })),
    todos: parent.todos.filter(({ status }) => status !== 'completed').map(({ text, status }) => ({ text, status })),
  };
}

/** Where the earlier handoff is not in this store, the prompt still quotes what it could of the user's words. */
function fromBrief(prompt: string, { id, harness, turn }: Origin): Handed {
  const wordsUnder = (heading: string): UserWords[] => {
    const section = prompt.split(/^## /m).find((part) => part.startsWith(heading)) ?? '';
    const quoted = Array.from(section.matchAll(QUOTED_WORDS), ([, seq = 0, from, quote = '']) => ({
      seq: Number(seq),
      from,
      quote,
    }));
    return quoted
      .filter(({ seq, from }) => from !== undefined || seq <= turn)
      .map(({ seq, from = id, quote }) => ({ seq, from, kind: 'prompt', text: quote.replace(/^> ?/gm, '').trimEnd() }));
  };
  const [goal] = wordsUnder('Goal');
  return {
    chain: [{ id, harness }],
    goal,
    words: [...(goal ? [goal] : []), ...wordsUnder('What the user said')],
    todos: [],
  };
}

function unlessFaulty<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (asKitError(error)) return undefined;
    throw error;
  }
}
