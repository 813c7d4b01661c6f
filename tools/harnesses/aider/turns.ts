import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { promptTurns } from '../reading/envelope.ts';
import type { Launch } from './banner.ts';
import type { Block } from './blocks.ts';
import { SENDS_A_MESSAGE } from './exchanges.ts';
import { programTurns, userCommandTurns } from './program-turns.ts';

const EMPTY_INPUT = '<blank>';
const SHELL_COMMAND = /^(?:!|\/run\s|\/(test|git)(?:\s|$))(.*)$/s;
const BEARS_ON_THE_WORK = /^\/(?:undo|help|lint|test|web|commit)\b/;
const THINKING = /^<(thinking-content-\w+)>/;
const INTERRUPTION = /^\^C (?:again to exit|KeyboardInterrupt)$/m;
const OFFER_TO_FIX = /^Attempt to fix (test|lint) errors\? .*\b([yn])$/m;
const FAILURE =
  /^(?:litellm\.[\w.]+:|Unexpected error:|Error during API call:|Model \S+ has hit a token limit|Empty response received|Only \d+ reflections).*/gm;

export function exchangeTurns(input: string | undefined, blocks: readonly Block[], launch: Launch): Turn[] {
  // Before any input the model speaks only in a run such as "aider --lint". Otherwise nothing has been said yet.
  if (input === undefined) return blocks.some(({ from }) => from === 'model') ? blockTurns(blocks, launch) : [];
  if (input === EMPTY_INPUT) return blockTurns(blocks, launch);
  if (!/^[/!]/.test(input) || SENDS_A_MESSAGE.test(input)) {
    return [...promptTurns(input.replace(SENDS_A_MESSAGE, '')), ...blockTurns(blocks, launch), ...earlyEnd(blocks)];
  }
  const [, verb, rest] = SHELL_COMMAND.exec(input) ?? [];
  const command = verb === 'git' ? input.slice(1) : rest?.trim() || (verb && launch.testCommand);
  if (!command) {
    // Most commands only arrange the chat, and a session has dozens of them.
    return [
      { kind: BEARS_ON_THE_WORK.test(input) ? 'slash-command' : 'context', text: input },
      ...blockTurns(blocks, launch),
    ];
  }
  const said = blocks[0]?.from === 'program' ? blocks[0].text : '';
  return [...userCommandTurns(command, said, verb === 'test'), ...blockTurns(blocks.slice(said ? 1 : 0), launch)];
}

function blockTurns(blocks: readonly Block[], launch: Launch): Turn[] {
  let lastReply: string | undefined;
  return blocks.flatMap(({ from, text }): Turn[] => {
    if (from === 'program') return programTurns(text, lastReply, launch);
    const { thinking, reply } = splitReply(text);
    lastReply = reply;
    return [
      { kind: 'reasoning', text: thinking },
      { kind: 'message', text: reply },
    ];
  });
}

function splitReply(text: string): { readonly thinking: string; readonly reply: string } {
  const [opening, tag] = THINKING.exec(text) ?? [];
  if (opening === undefined) return { thinking: '', reply: text };
  const [thinking = '', ...reply] = text.slice(opening.length).split(`</${tag}>`);
  return { thinking: thinking.trim(), reply: reply.join('').trim() };
}

/** Aider writes an interrupted reply after the ^C. A ^C after a whole reply only means that the user left. */
function earlyEnd(blocks: readonly Block[]): Turn[] {
  const lastReply = blocks.findLastIndex(({ from }) => from === 'model');
  const afterIt = blocks
    .slice(lastReply + 1)
    .map(({ text }) => text)
    .join('\n');
  const failure = afterIt.match(FAILURE)?.at(-1);
  if (failure !== undefined) {
    // The provider's own words may follow on further lines.
    return [{ kind: 'notice', text: failure, ending: endingOfError(afterIt.slice(afterIt.lastIndexOf(failure))) }];
  }
  const [, check, answer] = OFFER_TO_FIX.exec(afterIt) ?? [];
  if (check !== undefined) {
    const text = `There are ${check} errors after the last edit.`;
    return [{ kind: 'notice', text, ending: answer === 'y' ? 'mid_turn' : 'finished' }];
  }
  const wasInterrupted = INTERRUPTION.test(lastReply < 0 ? afterIt : (blocks[lastReply - 1]?.text ?? ''));
  return wasInterrupted ? [{ kind: 'notice', text: 'Interrupted with Ctrl-C.', ending: 'interrupted' }] : [];
}
