import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';
import { CLASS_OF_KIND, type TurnClass } from '../../transcript/turn.ts';
import type { EnrichedTurn } from '../build/stored-turn.ts';
import { addTurn, emptyDigest } from '../digest/digest.ts';
import type { WorkContext } from '../digest/work-context.ts';
import { type Passage, type PassageKind, passageOf } from './passage.ts';

const KIND_OF_CLASS: Partial<Record<TurnClass, PassageKind>> = { USER: 'user', AGENT: 'agent', THOUGHT: 'thought' };
/** A longer text is mostly a pasted file or log. Both its ends are kept. */
const MAX_TEXT_LENGTH = 40_000;
const MAX_COMMAND_LENGTH = 2000;
const MAX_SESSION_LENGTH = 8_000_000;

export interface Collected {
  readonly passages: Passage[];
  /** The session has more text than the index keeps of one. */
  readonly isCut: boolean;
}

/** Makes passages of a session's turns as they are read. */
export class Collector {
  readonly #context: WorkContext;
  /** It knows which files were changed, also by shell commands, so that `find` and the brief agree. */
  readonly #digest = emptyDigest();
  readonly #passages: Passage[] = [];
  #length = 0;

  constructor(title: string, context: WorkContext) {
    this.#context = context;
    this.#keep('title', null, title);
  }

  add(turn: EnrichedTurn, seq: number): void {
    const turnClass = CLASS_OF_KIND[turn.kind];
    const kind = KIND_OF_CLASS[turnClass];
    if (kind) this.#keep(kind, seq, turn.text);
    else this.#keep('command', seq, turn.command, MAX_COMMAND_LENGTH);
    this.#keep('user', seq, turn.inheritance?.note);
    if (turn.plan?.status === 'proposed' && turn.plan.text !== turn.text) this.#keep('agent', seq, turn.plan.text);
    this.#keep('agent', seq, turn.todoChange?.text);
    for (const { path } of turn.subagent?.filesChanged ?? []) this.#keep('edit', seq, path);
    // Without a tool's output the digest has far less to do, and finds the same files.
    if (turnClass === 'TOOL' || turn.command !== undefined)
      addTurn(this.#digest, { ...turn, class: turnClass, seq, text: '' }, this.#context);
  }

  finish(): Collected {
    const edits = Array.from(this.#digest.work.edits.files, ([file, seq]) => passageOf('edit', seq, redact(file)));
    return { passages: [...this.#passages, ...edits], isCut: this.#length > MAX_SESSION_LENGTH };
  }

  #keep(kind: PassageKind, seq: number | null, text: string | undefined, maxLength = MAX_TEXT_LENGTH): void {
    if (!text || this.#length > MAX_SESSION_LENGTH) return;
    const kept = cutMiddle(redact(printable(text)), maxLength, 'characters').text;
    this.#length += kept.length;
    this.#passages.push(passageOf(kind, seq, kept));
  }
}
