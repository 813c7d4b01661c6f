import type { ConversationSink, RecordReader, TranscriptFormat } from './format.ts';
import type { TurnKind } from './turn.ts';

const KIND_OF_ROLE: Readonly<Record<string, TurnKind>> = { user: 'prompt', assistant: 'message', tool: 'result' };

/** `user:`, `## User:`, `**User:**`, or the role alone as a heading. The colon may be the full-width one. */
const MARKER = /^ {0,3}(?:#{1,6}[ \t]*)?(\*\*|__)?(user|assistant|tool)(?:\1[ \t]*[:：]|[ \t]*[:：]\1)[ \t]*/i;
const HEADING_MARKER = /^#{1,6}[ \t]*()(user|assistant|tool)[ \t]*$/i;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})(.*)/;

export function isRoleMarker(line: string): boolean {
  return MARKER.test(line) || HEADING_MARKER.test(line);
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
  #openFence: { readonly marks: string; readonly line: number } | undefined;

  constructor(conversation: ConversationSink) {
    this.#conversation = conversation;
  }

  read(record: { readonly line?: unknown }): void {
    const line = String(record.line);
    const marker = this.#openFence ? null : (MARKER.exec(line) ?? HEADING_MARKER.exec(line));
    if (marker) {
      this.#endTurn();
      this.#kind = KIND_OF_ROLE[marker[2]?.toLowerCase() ?? ''];
    }
    const content = line.slice(marker?.[0].length ?? 0);
    this.#followFences(content);
    this.#lines.push(content);
  }

  finish(): void {
    // A fence that never closes would swallow every later turn, so what follows it is read again as plain text.
    const unfenced = this.#openFence ? this.#lines.splice(this.#openFence.line + 1) : [];
    if (unfenced.some(isRoleMarker)) this.#conversation.warn('A code fence is never closed, so it is ignored.');
    this.#openFence = undefined;
    for (const line of unfenced) {
      this.read({ line });
      this.#openFence = undefined;
    }
    this.#endTurn();
  }

  #followFences(line: string): void {
    const [, marks, rest = ''] = FENCE.exec(line) ?? [];
    if (marks === undefined) return;
    if (!this.#openFence) this.#openFence = { marks, line: this.#lines.length };
    else if (marks.startsWith(this.#openFence.marks) && rest.trim() === '') this.#openFence = undefined;
  }

  /** Text above the first marker is a title, not a turn. */
  #endTurn(): void {
    const text = this.#lines.join('\n').replace(/^\s*\n/, '');
    if (this.#kind) this.#conversation.add({ kind: this.#kind, text: text.trimEnd() });
    this.#lines = [];
  }
}
