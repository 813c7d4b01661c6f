// Aider has no tools: it acts on a reply by itself, and says what it did. It writes down no exit code.
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { answerTurns } from '../reading/questions.ts';
import type { Launch } from './banner.ts';

const EDIT = /^Applied edit to (.+)$/;
const SHOWN_FILE = /^Added (?!\d+ lines? of output)(.+) to (?:the chat|read-only files)\.?$/;
const COMMAND = /^Running (.+)$/;
const AGREED_TO_RUN = /^Run shell command(?:s|\(s\))?\? .*\b(?:y|a|yes|all)$/;
const VERDICT_ON_PLAN = /^Edit the files\? .*\b([yn])$/;
/** Aider passes a test's output on to the model only when the test has failed. */
const SHOWS_A_FAILED_TEST = /^Added \d+ lines? of output to the chat\.$/m;
const AUTOMATIC_TEST_FAILED = 'Attempt to fix test errors?';
const FAILED_TEST: ToolFacts = { failed: true, unstatedExit: 'nonzero' };
/** Early releases took words in place of a yes. */
const INSTRUCTIONS = /^(?:Add the output to the chat\?\s+)?[[(]y\/n\/instructions[\])]:? (?![yn]?$)(.+)$/im;

/** `reply` is what the model said just before. */
export function programTurns(said: string, reply: string | undefined, { testCommand }: Launch): Turn[] {
  let mayRun = false;
  const facts = said.split('\n').flatMap((text): Turn[] => {
    mayRun ||= AGREED_TO_RUN.test(text);
    const file = EDIT.exec(text)?.[1];
    if (file !== undefined) return [{ kind: 'result', tool: 'edit', text, files: [file] }];
    const command = mayRun ? COMMAND.exec(text)?.[1] : undefined;
    if (command !== undefined) return [{ kind: 'result', tool: 'shell', text: '', command }];
    if (text.startsWith(AUTOMATIC_TEST_FAILED)) {
      return [{ kind: 'result', tool: 'test', text: 'The tests failed.', command: testCommand, ...FAILED_TEST }];
    }
    const verdict = VERDICT_ON_PLAN.exec(text)?.[1];
    if (verdict === undefined) return [];
    return [{ kind: 'context', text, plan: { status: verdict === 'y' ? 'approved' : 'rejected', text: reply } }];
  });
  const reads = said.split('\n').flatMap((line) => SHOWN_FILE.exec(line)?.[1] ?? []);
  return [{ kind: 'context', text: said, reads: reads.length > 0 ? reads : undefined }, ...facts];
}

/** For `/run`, `/git` and `/test`. */
export function userCommandTurns(command: string, said: string, isTest: boolean): Turn[] {
  const failed = isTest && SHOWS_A_FAILED_TEST.test(said);
  const instructions = INSTRUCTIONS.exec(said)?.[1] ?? '';
  return [
    { kind: 'shell-command', text: command },
    { kind: 'context', text: said, command, ...(failed && FAILED_TEST) },
    ...(failed ? [{ kind: 'notice', text: `The test command failed: ${command}`, ending: 'mid_turn' } as const] : []),
    ...answerTurns({ text: `what to do with the output of ${command}`, options: [] }, [instructions]),
  ];
}
