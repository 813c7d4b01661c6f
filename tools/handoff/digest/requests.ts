// Which of the user's words ask for work.
import type { Turn } from '../../transcript/turn.ts';

/** Slash commands that set up the harness, and say nothing about the task. */
const HOUSEKEEPING =
  /^\/(?:add-dir|agents|approvals|clear|compact|config|context|copy|cost|doctor|effort|exit|export|fast|help|hooks|ide|login|logout|mcp|memory|models?|name|new|permissions|plugins?|quit|reload\S*|rename|resume|rewind|settings|stats|status|statusline|theme|usage\S*)(?:\s|$)/;
/** A slash command that the harness did not know, and so sent as a message. */
const MISTYPED_COMMAND = /^\/[\w:-]*\s*$/;

type Words = Pick<Turn, 'kind' | 'text'>;

/** Whether it can stand for the goal. A bare `/review` says too little for that. */
export function statesATask(said: Words): boolean {
  return isRequest(said) && (said.kind === 'prompt' || /\s\S/.test(said.text));
}

export function isRequest({ kind, text }: Words): boolean {
  return kind === 'prompt' ? !MISTYPED_COMMAND.test(text) : kind === 'slash-command' && !HOUSEKEEPING.test(text);
}

/** Words that tell a successor nothing. */
export function isIdleCommand({ kind, text }: Words): boolean {
  if (kind === 'prompt') return MISTYPED_COMMAND.test(text);
  return kind === 'slash-command' && HOUSEKEEPING.test(text) && !/\s\S/.test(text);
}
