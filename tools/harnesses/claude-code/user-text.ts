// Much of what Claude Code stores in the user's role was typed by nobody.
import { asObject, asString, type JsonObject } from '../../lib/json.ts';
import type { Turn } from '../../transcript/turn.ts';

/** Blocks that the harness puts before or after what the person typed. */
const ADDED_TAGS = [
  'system-reminder',
  'ide_opened_file',
  'ide_selection',
  'ide_diagnostics',
  'user-prompt-submit-hook',
  'session-start-hook',
  'local-command-caveat',
];

/** Tags that open a message which is the harness's or another agent's from start to end. */
const MACHINE_TAGS = [
  'task-notification',
  'teammate-message',
  'agent-message',
  'cross-session-message',
  'channel',
  'bash-notification',
  'agent-notification',
  'local-command-stdout',
  'local-command-stderr',
  'tick',
];

const INTERRUPTION = /^\[Request interrupted by user[^\]\n]*\]\s*/;
const SUMMARY_OPENING = 'This session is being continued from a previous conversation';
const STOCK_PHRASES = new Set(['Tool loaded.', '(no content)']);
const PEER_OPENING = 'Another Claude session sent a message';

/** The turns in a user-role text. `row` is the record that says where the text came from. */
export function turnsOfUserText(whole: string, row: JsonObject): Turn[] {
  const author = authorOf(row);
  if (row.isCompactSummary === true) return [{ kind: 'summary', text: whole }];
  if (row.isMeta === true || author === 'machine') return [{ kind: 'context', text: whole }];

  const interruption = INTERRUPTION.exec(whole)?.[0];
  if (interruption) {
    const notice: Turn = { kind: 'notice', text: interruption.trim(), ending: 'interrupted' };
    return [notice, ...turnsOfUserText(whole.slice(interruption.length), row)];
  }

  const text = withoutAddedBlocks(whole);
  const local = localCommand(text);
  if (local) return [local];
  if (author === 'human') return [{ kind: 'prompt', text: text || whole }];
  if (text.startsWith(SUMMARY_OPENING)) return [{ kind: 'summary', text }];
  return [text === '' || isMachineMessage(text) ? { kind: 'context', text: whole } : { kind: 'prompt', text }];
}

/** What stands between a tag's opening and its closing. */
export function tagContent(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end) : undefined;
}

/** Older versions do not say. */
function authorOf(row: JsonObject): 'human' | 'machine' | undefined {
  const origin = asString(asObject(row.origin).kind);
  if (origin) return origin === 'human' ? 'human' : 'machine';
  if (row.promptSource === 'system' || row.commandMode === 'task-notification') return 'machine';
  return row.promptSource === 'typed' ? 'human' : undefined;
}

function localCommand(text: string): Turn | undefined {
  const tag = /^<([a-z-]+)>/.exec(text)?.[1] ?? '';
  const content = tag === '' ? undefined : tagContent(text, tag);
  if (content === undefined || !text.trimEnd().endsWith('>')) return undefined;
  if (tag === 'bash-input') return { kind: 'shell-command', text: content.trim() };
  if (tag === 'bash-stdout' || tag === 'bash-stderr') return { kind: 'context', text };
  if (tag === 'user-memory-input') return { kind: 'prompt', text: content };
  const name = tag.startsWith('command-') ? tagContent(text, 'command-name')?.trim() : undefined;
  if (name === undefined) return undefined;
  const typed = `${name.startsWith('/') ? '' : '/'}${name} ${tagContent(text, 'command-args') ?? ''}`;
  return { kind: 'slash-command', text: typed.trimEnd() };
}

function isMachineMessage(text: string): boolean {
  if (text.startsWith(PEER_OPENING) || STOCK_PHRASES.has(text)) return true;
  const tag = /^<([a-z-]+)[ >]/.exec(text)?.[1] ?? '';
  // A person who pastes such a block goes on to ask about it; the harness adds at most a pointer to its output.
  const closing = text.lastIndexOf(`</${tag}>`);
  const after = text.slice(closing + tag.length + 3).trim();
  return (
    MACHINE_TAGS.includes(tag) && closing > 0 && /^(?:$|Read the output file|Full transcript available)/.test(after)
  );
}

/** Only whole blocks at either end go, so a message that mentions such a tag stays as it is. */
function withoutAddedBlocks(text: string): string {
  if (!text.includes('</')) return text;
  let rest = text.trim();
  for (let shorter = withoutOneBlock(rest); shorter !== undefined; shorter = withoutOneBlock(rest))
    rest = shorter.trim();
  return rest === text.trim() ? text : rest;
}

function withoutOneBlock(text: string): string | undefined {
  for (const tag of ADDED_TAGS) {
    const [opening, closing] = [`<${tag}>`, `</${tag}>`];
    const leadingEnd = text.startsWith(opening) ? text.indexOf(closing) : -1;
    if (leadingEnd >= 0) return text.slice(leadingEnd + closing.length);
    const trailingStart = text.endsWith(closing) ? text.lastIndexOf(`\n${opening}`) : -1;
    if (trailingStart >= 0) return text.slice(0, trailingStart);
  }
  return undefined;
}
