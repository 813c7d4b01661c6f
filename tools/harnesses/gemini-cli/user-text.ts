// Much of what Gemini CLI stores in the user's role was typed by nobody.
import type { Turn } from '../../transcript/turn.ts';
import { splitAttachedFiles } from '../families/gemini-cli/content-parts.ts';
import { isWholeBlock, withoutOuterBlocks } from '../reading/tagged-blocks.ts';
import type { Message } from './message.ts';

const STEERING = /^User (?:steering update|hints):\n<user_input>\n([\s\S]*)\n<\/user_input>/;
/** The end of a background command is sent as if the user had typed it, beside anything that they did type. */
const BACKGROUND_NEWS = /<output> \[Background command completed .*<\/output>/s;
const SHELL_MODE = /^I ran the following shell command:\n```sh\n([\s\S]*?)\n```\n\nThis produced the following result:/;
const SLASH_COMMAND = /^\/[\w:-]+(?:\s|$)/;

/** How the messages open that the harness sends in the user's name. */
const MACHINE_OPENINGS = [
  'System: Potential loop detected',
  'System: Please continue.',
  '[System: You ',
  '### [System Note: ',
  'Background execution update:\n<background_output>',
  "Here is the user's editor context as a JSON object",
  "Here is a summary of changes in the user's editor context",
  'User has manually exited Plan Mode.',
];

export function isSessionContext(text: string): boolean {
  return isWholeBlock(text, 'session_context') || text.startsWith('This is the Gemini CLI. We are setting up');
}

/** `isOpenRequest` says whether these are the words that the agent is already working on. */
export function userTurns({ text, displayed, parts }: Message, isOpenRequest: (typed: string) => boolean): Turn[] {
  const asContext: Turn = { kind: 'context', text };
  const hint = STEERING.exec(text)?.[1];
  if (hint) return hintTurns(hint);
  const command = SHELL_MODE.exec(text)?.[1];
  if (command) return [{ kind: 'shell-command', text: command.replace(/\\([\\`])/g, '$1') }, asContext];
  if (parts.some((part) => 'functionResponse' in part) || isFromMachine(text)) return [asContext];

  const { typed: sent, attached } = splitAttachedFiles(text);
  const typed = withoutOuterBlocks(displayed || sent, 'hook_context');
  if (typed === '') return [asContext];
  const isRewritten = displayed !== '' && withoutOuterBlocks(sent, 'hook_context') !== typed;
  // When a hook makes the agent go on, its text is stored with the user's last words as the displayed text. Those are
  // no new prompt.
  if (isRewritten && attached === '' && isOpenRequest(typed)) return [asContext];
  if (isRewritten && SLASH_COMMAND.test(typed)) return [{ kind: 'slash-command', text: typed }, asContext];
  return [
    { kind: 'prompt', text: typed },
    { kind: 'context', text: attached },
  ];
}

function hintTurns(hint: string): Turn[] {
  const news = BACKGROUND_NEWS.exec(hint)?.[0];
  if (news === undefined) return [{ kind: 'prompt', text: hint }];
  return [
    { kind: 'context', text: news },
    { kind: 'prompt', text: hint.replace(news, '').trim() },
  ];
}

function isFromMachine(text: string): boolean {
  return isSessionContext(text) || MACHINE_OPENINGS.some((opening) => text.startsWith(opening));
}
