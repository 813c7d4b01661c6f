import { printable } from '../lib/text/printable.ts';
import { withCommas } from '../lib/text/wording.ts';
import type { ConversationSink, RecordReader, TranscriptFormat } from './format.ts';
import type { TurnKind } from './turn.ts';

/** A turn is held in memory until it ends, so a longer one is stored as several. */
const MAX_TURN_CHARACTERS = 4_000_000;
/** More lines than this above the first marker are no mere title. */
const MAX_TITLE_LINES = 5;
const ESCAPE = '\u001b';

const KIND_OF_ROLE: Readonly<Record<string, TurnKind>> = { user: 'prompt', assistant: 'message', tool: 'result' };

/** `user:`, `## User:`, `**User:**`, or the role alone as a heading. The colon may be the full-width one. */
const MARKER = /^ {0,3}(?:#{1,6}\s*)?(\*\*|__)?(user|assistant|tool)(?:\1\s*[:：]|\s*[:：]\1)\s*/i;
const HEADING_MARKER = /^#{1,6}\s*()(user|assistant|tool)\s*$/i;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})(.*)/;

export function isRoleMarker(line: string): boolean {
  return readMarker(line) !== undefined;
}

/** Plain text in which `user:`, `assistant:` and `tool:` begin the turns. Each record is `{line}`. */
export const roleMarkedFormat: TranscriptFormat = {
  name: 'text',
  recognises: () => false,
  createReader: (conversation) => new RoleMarkedReader(conversation),
};

class RoleMarkedReader implements RecordReader {
  readonly state = undefined;
  readonly #conversation: ConversationSink;
  #kind: TurnKind | undefined;
  #lines: string[] = [];
  #characters = 0;
  #titleLines = 0;
  #hasPrompt = false;
  #markerIndent = 0;
  #openFence: { readonly marks: string; readonly line: number } | undefined;

  constructor(conversation: ConversationSink) {
    this.#conversation = conversation;
  }

  read(record: { readonly line?: unknown }): void {
    this.#followFences(this.#take(String(record.line)));
    if (this.#characters > MAX_TURN_CHARACTERS) this.#giveUpOnFence();
    if (this.#characters > MAX_TURN_CHARACTERS) {
      this.#conversation.warn(`A turn of over ${withCommas(MAX_TURN_CHARACTERS)} characters is stored as several.`);
      this.#endTurn();
    }
  }

  finish(): void {
    this.#giveUpOnFence();
    this.#endTurn();
    if (this.#titleLines > (this.#hasPrompt ? MAX_TITLE_LINES : 0)) {
      this.#conversation.warn(
        'The text above the first marker is left out. If it is a request, put "user:" before it.',
      );
    }
  }

  /** Adds the line to the present turn or begins the next with it. Returns it without its marker. */
  #take(line: string): string {
    const marker = this.#openFence || this.#isNested(line) ? undefined : readMarker(line);
    if (marker) {
      this.#endTurn();
      this.#kind = marker.kind;
      this.#markerIndent = indentOf(line);
      this.#hasPrompt ||= marker.kind === 'prompt';
    }
    const content = marker?.content ?? line;
    this.#lines.push(content);
    this.#characters += content.length + '\n'.length;
    return content;
  }

  /** `  user: postgres` in pasted YAML, or a field in pasted code, is indented under the line above it. */
  #isNested(line: string): boolean {
    const above = this.#lines.at(-1) ?? '';
    if (this.#kind === undefined || indentOf(line) <= this.#markerIndent) return false;
    return /[:{[(]$/.test(above.trimEnd()) || (/\S/.test(above) && indentOf(above) > this.#markerIndent);
  }

  #followFences(line: string): void {
    const [, marks, rest = ''] = FENCE.exec(line) ?? [];
    if (marks === undefined) return;
    if (!this.#openFence) this.#openFence = { marks, line: this.#lines.length - 1 };
    else if (marks.startsWith(this.#openFence.marks) && rest.trim() === '') this.#openFence = undefined;
  }

  /** A fence that never closes would swallow every later turn, so what follows it is read again as plain text. */
  #giveUpOnFence(): void {
    if (!this.#openFence) return;
    const unfenced = this.#lines.splice(this.#openFence.line + 1);
    this.#openFence = undefined;
    this.#characters = this.#lines.join('\n').length;
    if (unfenced.some(isRoleMarker)) this.#conversation.warn('A code fence is never closed, so it is ignored.');
    for (const line of unfenced) this.#take(line);
  }

  /** Text above the first marker is a title, not a turn. */
  #endTurn(): void {
    const text = this.#lines.join('\n').replace(/^\s*\n/, '');
    if (this.#kind) this.#conversation.add({ kind: this.#kind, text: text.trimEnd() });
    else this.#titleLines += this.#lines.filter((line) => /\S/.test(line)).length;
    this.#lines = [];
    this.#characters = 0;
  }
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** A marker that was copied from a terminal comes in colour. */
function readMarker(line: string): { readonly kind: TurnKind | undefined; readonly content: string } | undefined {
  const plain = line.includes(ESCAPE) ? printable(line) : line;
  const [marker, , role = ''] = MARKER.exec(plain) ?? HEADING_MARKER.exec(plain) ?? [];
  if (marker === undefined) return undefined;
  return { kind: KIND_OF_ROLE[role.toLowerCase()], content: plain.slice(marker.length) };
}
