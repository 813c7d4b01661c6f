import { asInteger, asObject, asString, asStrings, isObject, type JsonObject } from '../../lib/json/json.ts';
import { asTime, IMAGE_PLACEHOLDER, textOf } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { looksLikePlan } from '../reading/plan-file.ts';
import { versionBeyond } from '../reading/unknown-version.ts';
import { carouselAnswers, planReviewTurns } from './answers.ts';
import { terminalNews } from './terminal.ts';
import { editTurns, newToolState, type ToolState, toolTurns } from './tools.ts';

const NEWEST_VERSION = 3;
const COMMAND_PARTS = new Set(['slash', 'subcommand', 'prompt']);
/** What `/name` is sent as, where it names a prompt file. */
const PROMPT_FILE = /^Follow instructions in \[([^\]]+)\.prompt\.md\]\(\S+\)\.?/;
/** Sent by the button under a plan. */
const APPROVAL = /^Start implementation\.?$/i;
const NOTES = new Set([
  'confirmation',
  'elicitation',
  'elicitationSerialized',
  'hook',
  'info',
  'pullRequest',
  'warning',
]);

export interface ReaderState {
  readonly tools: ToolState;
  isPlanning?: boolean;
}

export class ChatReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;

  constructor(conversation: ConversationSink, saved: ReaderState = { tools: newToolState() }) {
    this.state = saved;
    this.#conversation = conversation;
  }

  read(record: JsonObject): void {
    const ts = asTime(record.at);
    for (const turn of this.#turnsOf(record)) this.#conversation.add({ ...turn, ts });
  }

  #turnsOf({ vscodeChat, request, part, outcome, queued, fault }: JsonObject): Turn[] {
    if (isObject(request)) return this.#requestTurns(request);
    if (isObject(part)) return this.#partTurns(part);
    if (isObject(outcome)) return outcomeTurns(outcome);
    if (isObject(queued)) return queued.isTyped ? [{ kind: 'queued', text: textOf(queued.text) }] : [];
    if (isObject(vscodeChat)) this.#readSession(vscodeChat);
    else this.#report(asObject(fault));
    return [];
  }

  #readSession({ id, title, cwd, version }: JsonObject): void {
    const { info } = this.#conversation;
    info.id = asString(id);
    info.title = asString(title);
    info.cwd = asString(cwd);
    info.unknownVersion = versionBeyond(NEWEST_VERSION, version);
  }

  #report({ warning, unknown }: JsonObject): void {
    if (typeof warning === 'string') this.#conversation.warn(warning);
    else this.#conversation.countUnknown(asString(unknown) ?? '(none)');
  }

  #requestTurns(request: JsonObject): Turn[] {
    const { info } = this.#conversation;
    info.cwd ??= asString(request.cwd);
    info.model = asString(request.model)?.replace(/^copilot\//, '') ?? info.model;
    this.state.isPlanning = asString(request.mode)?.toLowerCase() === 'plan';

    const text = textOf(request.text);
    const news = terminalNews(text, this.state.tools.background);
    if (news || !request.isTyped) return [{ kind: 'context', text, ending: 'unanswered' }, ...(news ?? [])];
    if (APPROVAL.test(text.trim())) {
      this.state.tools.plan.isApproved = true;
      return [{ kind: 'prompt', text, plan: { status: 'approved' } }];
    }
    if (PROMPT_FILE.test(text)) return [{ kind: 'slash-command', text: text.replace(PROMPT_FILE, '/$1') }];
    const isCommand = text.startsWith('/') && COMMAND_PARTS.has(asString(request.opensWith) ?? '');
    const image = asInteger(request.images) ? [IMAGE_PLACEHOLDER] : [];
    return [{ kind: isCommand ? 'slash-command' : 'prompt', text: [text, ...image].join('\n').trim() }];
  }

  #partTurns(part: JsonObject): Turn[] {
    const kind = asString(part.kind) ?? '(none)';
    const text = textOf(part.text).trim();
    if (kind === 'markdown') return [part.isReply ? this.#reply(text) : { kind: 'message', text, ending: 'mid_turn' }];
    if (kind === 'thinking') return [{ kind: 'reasoning', text }];
    if (kind === 'summary') return [{ kind, text }];
    if (kind === 'tool') return toolTurns(part, this.state.tools);
    if (kind === 'edit') return editTurns(asStrings(part.files), this.state.tools);
    if (kind === 'questionCarousel') return carouselAnswers(part);
    if (kind === 'planReview') return planReviewTurns(part);
    if (NOTES.has(kind)) return [{ kind: 'context', text: textOfNote(part) }];
    this.#conversation.countUnknown(kind);
    return [];
  }

  /** While a plan's file is open, a reply only talks about that. */
  #reply(text: string): Turn {
    const { plan } = this.state.tools;
    const isPlan = this.state.isPlanning && (plan.file === undefined || plan.isApproved) && looksLikePlan(text);
    return { kind: 'message', text, plan: isPlan ? { status: 'proposed', text } : undefined };
  }
}

function outcomeTurns({ state, hasReply, error, isLimit, isPaused }: JsonObject): Turn[] {
  if (state === 'cancelled') return [{ kind: 'notice', text: 'The response was stopped.', ending: 'interrupted' }];
  if (state === 'failed') {
    const text = asString(error) ?? 'The request failed.';
    return [{ kind: 'notice', text, ending: isLimit ? 'rate_limit' : endingOfError(text) }];
  }
  if (isPaused)
    return [{ kind: 'notice', text: 'It paused at its limit of requests for one turn.', ending: 'mid_turn' }];
  const isSilent = state === 'complete' && !hasReply;
  return isSilent ? [{ kind: 'notice', text: 'The turn ended without a reply.', ending: 'finished' }] : [];
}

function textOfNote({ title, content, stopReason, systemMessage }: JsonObject): string {
  return textOf([title, content, stopReason, systemMessage].map((said) => asObject(said).value ?? said));
}
