import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Turn } from '../../transcript/turn.ts';
import { wordsInOrder } from '../brief/words-in-order.ts';
import { currentPayload } from '../build/current-payload.ts';
import type { EnrichedTurn } from '../build/stored-turn.ts';
import { isSameTurn } from '../digest/words.ts';
import type { Payload, UserWords } from '../payload.ts';
import { foldersOfId, identify } from '../store/locate.ts';
import type { Inheritance } from '../store/timeline.ts';
import { turnsInOrder, type View, withView } from '../store/view.ts';
import { withoutEscapes } from './escapes.ts';
import { CARRY_ON, END_MARKER, findMarker, markerLine, NO_REPLY, type Origin, SUPPLEMENT_HEADING } from './marker.ts';
import { REPLAYED_KINDS } from './native-history.ts';
import { textsBehindPointer } from './pointer.ts';
import { type QuotedBrief, readQuotedBrief } from './quoted-brief.ts';
import { recogniseRelayText } from './relay-mark.ts';

interface StoredParent {
  readonly payload: Payload;
  readonly lastTurn: number;
  /** For each inserted turn, the turn that it follows. */
  readonly places: ReadonlyMap<number, number | undefined>;
}

/** Tells what `handoff continue` or a relay put into a session from what the user and the agent said there. */
export function recogniseOurText(turn: Turn, sessionId: string, home: Home): EnrichedTurn {
  const { kind, text } = turn;
  if (text === CARRY_ON || text === NO_REPLY) return { ...turn, kind: 'context' };
  if (kind !== 'prompt') return turn;
  if (text.startsWith(`${SUPPLEMENT_HEADING}\n`)) return { ...turn, text: text.slice(SUPPLEMENT_HEADING.length + 1) };
  const inheritance = inheritanceIn(text, home);
  if (!inheritance) return recogniseRelayText(turn);
  if (inheritance.chain.at(-1)?.id !== sessionId) return { ...turn, kind: 'continuation', inheritance };
  // A prompt that was pasted back into its own session adds nothing but the user's note.
  return inheritance.note === undefined ? { ...turn, kind: 'context' } : { ...turn, text: inheritance.note };
}

/** What a continuation prompt hands on, so that the next brief quotes the user once and nests no brief. */
function inheritanceIn(message: string, home: Home): Inheritance | undefined {
  const origin = findMarker(message);
  if (!origin) return undefined;
  const prompt = withoutEscapes((promptBehindPointer(message, origin) ?? message).replaceAll('\r\n', '\n'));
  const start = findMarker(prompt)?.index ?? 0;
  const end = prompt.indexOf(`\n${END_MARKER}`, start);
  // A marker at the start of a message is ours. One further down counts only if the closing marker follows it.
  if (start > 0 && end < 0) return undefined;

  const after = end < 0 ? '' : prompt.slice(end + END_MARKER.length + 1).replace(SUPPLEMENT_HEADING, '');
  const note = [prompt.slice(0, start).trim(), after.trim()].filter(Boolean).join('\n\n');
  const quoted = readQuotedBrief(prompt.slice(start, end < 0 ? undefined : end));
  const parent = storedParent(home, origin);
  const whole = parent ? completed(quoted, parent, origin) : quoted;
  return { ...handedOn(whole, origin, parent?.places), note: note || undefined };
}

/** The transcript names the file, so it is used only if it is the very prompt that the marker announces. */
function promptBehindPointer(message: string, origin: Origin): string | undefined {
  const texts = message.includes(END_MARKER) ? [] : textsBehindPointer(message);
  return texts.find((prompt) => prompt.startsWith(markerLine(origin)));
}

function storedParent(home: Home, { id, project }: Origin): StoredParent | undefined {
  const folders = foldersOfId(home, id);
  const folder =
    folders.length === 1 ? folders[0] : folders.find((candidate) => identify(candidate).project === project);
  if (folder === undefined) return undefined;
  return unlessFaulty(() => withView(folder, readParent));
}

function readParent(view: View): StoredParent {
  const { ledger, inserted = [] } = view.manifest.timeline;
  const places = new Map(Array.from(turnsInOrder(view, inserted), ({ seq, follows }) => [seq, follows]));
  return { payload: currentPayload(view), lastTurn: ledger.records, places };
}

/**
 * Fills in from the stored handoff what the quoted brief had to cut. The last words may be only in the brief, if the
 * store was not writable.
 */
function completed(quoted: QuotedBrief, { payload, lastTurn }: StoredParent, { turn }: Origin): QuotedBrief {
  const { chain, goal, goalSource } = payload;
  const unstored = quoted.words.filter(({ seq, from }) => from === undefined && seq > lastTurn);
  const todos = payload.todos.filter(({ status }) => status !== 'completed');
  const words = [...wordsInOrder(payload), ...unstored];
  const source = goalSource ?? { seq: 0 };
  const kind = words.find((said) => isSameTurn(said, source))?.kind ?? 'prompt';
  return {
    chain,
    goal: goal === null ? quoted.goal : { ...source, kind, text: goal },
    words,
    plan:
      payload.plans.find(({ approvedSeq, from }) => from ?? (approvedSeq !== null && approvedSeq <= turn)) ??
      quoted.plan,
    todos: lastTurn < turn ? quoted.todos : todos.map(({ text, status }) => ({ text, status })),
  };
}

/** Without what the source said later, and without what the new session holds as its own history. */
function handedOn(
  { chain, goal, words, todos, plan }: QuotedBrief,
  origin: Origin,
  places: StoredParent['places'] | undefined,
): Omit<Inheritance, 'note'> {
  const { id, harness, turn, replayed = turn + 1 } = origin;
  const wasHanded = ({ seq, from, kind }: UserWords): boolean => {
    const place = places?.get(seq) ?? seq;
    return from !== undefined || place < replayed || (place <= turn && !REPLAYED_KINDS.has(kind));
  };
  return {
    chain: [...chain, { id, harness }],
    goal: goal && wasHanded(goal) ? { seq: goal.seq, from: goal.from ?? id, text: goal.text } : undefined,
    words: words.filter(wasHanded).map((said) => ({ ...said, from: said.from ?? id })),
    todos,
    plan: plan && { ...plan, from: plan.from ?? id },
  };
}
