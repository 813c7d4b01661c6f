// Whose words a message holds. Codex sends answers, speech and texts of its own as if they were typed prompts.
import { asObjects, tryParseJson } from '../../lib/json/json.ts';
import { questionAndAnswer, textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { isWholeBlock, tagContent } from '../reading/tagged-blocks.ts';
import type { Followed } from '../reading/tool-follower.ts';
import { insideTag, withoutEntities } from '../reading/xml-text.ts';
import { openEnvelope } from './app-envelope.ts';

export const REPLY_TAG = 'send_user_message_question_reply';
export const VOICE_TAG = 'realtime_delegation';
const MACHINE_BLOCK = /^<(heartbeat|hook_prompt|codex_internal_context|in-app-browser-context)[ >]/;
/** What the editor has open changes with every message, and is not worth a turn. */
const EDITOR_STATE = /^(?:# Context from my IDE setup:|# Files mentioned by the user:|$)/;
const APPROVAL = 'Implement the plan.';
const APPROVAL_WITH_PLAN = /^(?:PLEASE IMPLEMENT THIS PLAN:\r?\n|A previous agent produced the plan below .*\n\n)/;
const INIT_EXPANSION = /^Generate a file named AGENTS\.md .*\n[\s\S]*\nDocument Requirements/;
const END_OF_VOICE = /<source>transcript_tail_flush<|<input>The user just ended their realtime session/;

export interface WordsState {
  isPlanProposed: boolean;
}

export class Words {
  readonly #state: WordsState;

  constructor(state: WordsState) {
    this.#state = state;
  }

  read(turn: Turn): Followed {
    if (turn.kind === 'prompt') return this.#prompt(turn);
    const plan = turn.kind === 'message' ? planIn(turn.text) : undefined;
    if (!plan) return [turn];
    this.#state.isPlanProposed = true;
    return [{ ...turn, plan: { status: 'proposed', text: plan } }];
  }

  #prompt(turn: Turn): Followed {
    const { text } = turn;
    const asContext: Turn = { ...turn, kind: 'context' };
    const envelope = openEnvelope(text);
    const typed = envelope?.typed ?? text;
    const opening = APPROVAL_WITH_PLAN.exec(typed)?.[0];
    if (opening || (this.#state.isPlanProposed && typed.trim() === APPROVAL)) {
      this.#state.isPlanProposed = false;
      const plan = opening && typed.slice(opening.length).trim();
      return [{ ...asContext, plan: { status: 'approved', text: plan }, ending: 'unanswered' }];
    }
    if (envelope) {
      const rest = EDITOR_STATE.test(envelope.preamble) ? [] : [{ ...asContext, text: envelope.preamble }];
      return typed === '' ? [asContext] : [{ ...turn, text: typed }, ...rest];
    }
    if (isWholeBlock(text, REPLY_TAG)) return answersIn(turn);
    if (isWholeBlock(text, VOICE_TAG)) {
      const spoken = spokenIn(text);
      return spoken === '' ? [asContext] : [{ ...turn, text: spoken }, asContext];
    }
    if (INIT_EXPANSION.test(text)) return [{ ...turn, kind: 'slash-command', text: '/init' }, asContext];
    return [isMachineBlock(text.trim()) ? asContext : turn];
  }
}

/** The tags count only on lines of their own. */
function planIn(reply: string): string | undefined {
  const start = /^<proposed_plan>$/m.exec(reply)?.index;
  return start === undefined ? undefined : tagContent(reply.slice(start), 'proposed_plan')?.trim();
}

function answersIn(reply: Turn): Followed {
  const listed = asObjects([tryParseJson(tagContent(reply.text, REPLY_TAG) ?? '')].flat());
  const [first = reply, ...rest] = listed.map(
    ({ question, answer }): Turn => ({
      ...reply,
      kind: 'answer',
      text: questionAndAnswer(textOf(question), textOf(answer)),
    }),
  );
  return [first, ...rest];
}

/** When the call ends, the input is a stock text, and the user's last words are only in the transcript. */
function spokenIn(text: string): string {
  if (!END_OF_VOICE.test(text)) return withoutEntities(insideTag(text, 'input') ?? '').trim();
  const speeches = withoutEntities(insideTag(text, 'transcript_delta') ?? '').split(/^(?=(?:user|assistant): )/m);
  return speeches
    .flatMap((speech) => (speech.startsWith('user: ') ? speech.slice('user: '.length).trim() : []))
    .join('\n');
}

function isMachineBlock(text: string): boolean {
  const tag = MACHINE_BLOCK.exec(text)?.[1];
  return tag !== undefined && text.endsWith(`</${tag}>`);
}
