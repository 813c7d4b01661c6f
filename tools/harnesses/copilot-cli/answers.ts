// Words of the user that come inside a tool's result.
import type { Turn } from '../../transcript/turn.ts';
import { answerTurns, refusalTurns } from '../reading/questions.ts';
import type { OpenCall } from './follower.ts';

const ANSWER = /^User (?:selected|responded):\s*(\S[\s\S]*)/;
const REFUSAL_FEEDBACK = /^The user rejected this tool call\. User feedback: ([\s\S]+)/;
const PLAN_FEEDBACK = /^Plan not approved\. User feedback:\s*(\S[\s\S]*?)(?:\n\nPlease update the plan based on .*)?$/;
/** The harness puts these where the user's words would be. */
const STOCK_WORDS = /^(?:The user is not available to respond|User requested changes but did not provide)/;

export function answersInResult({ text, failed }: Turn, call: OpenCall | undefined): Turn[] {
  const words = (pattern: RegExp): string => {
    const said = pattern.exec(text)?.[1] ?? '';
    return STOCK_WORDS.test(said) ? '' : said;
  };
  if (call?.tool === 'exit_plan_mode') return refusalTurns('approval of the plan', words(PLAN_FEEDBACK));
  if (failed) return refusalTurns(`permission for ${call?.tool ?? 'a tool call'}`, words(REFUSAL_FEEDBACK));
  return call?.question ? answerTurns({ text: call.question, options: [] }, [words(ANSWER)]) : [];
}
