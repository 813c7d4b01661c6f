// A fold over the turns of one conversation, in bounded memory. It is plain data, so it can be saved and resumed.
import type { TurnClass } from '../../transcript/turn.ts';
import type { ChainLink, Said, WordsKind } from '../payload.ts';
import { questionAnswered } from '../prose/answers.ts';
import type { Inheritance, NumberedTurn } from '../store/timeline.ts';
import { momentOf } from './clock.ts';
import { type Edits, noEdits, recordEdit } from './edits.ts';
import { type EndingState, followEnding, notStarted } from './ending.ts';
import { type Findings, followFindings } from './findings.ts';
import { followPlan, type Plans } from './plans.ts';
import { followReplies, type Replies, shortened } from './replies.ts';
import { isRequest } from './requests.ts';
import { followSubagents, type Subagents } from './subagents.ts';
import { freezeTodos } from './todos.ts';
import { addCall, addOutcome, noToolWork, type ToolWork } from './tool-work.ts';
import { addWords, noWords, type Words } from './words.ts';
import type { WorkContext } from './work-context.ts';

const QUESTION_BYTES = 1500;

export interface Digest {
  readonly words: Words;
  readonly work: ToolWork;
  readonly ending: EndingState;
  readonly replies: Replies;
  readonly findings: Findings;
  readonly plans: Plans;
  readonly subagents: Subagents;
  readonly turnsByClass: Record<TurnClass, number>;
  /** The moment of the last turn. */
  now: number;
  rewoundEdits: Edits;
  summary: Said | undefined;
  chain: readonly ChainLink[];
  startedAt: string | undefined;
  endedAt: string | undefined;
}

export function emptyDigest(): Digest {
  return {
    words: noWords(),
    work: noToolWork(),
    ending: notStarted(),
    replies: { last: [], userSpokeSince: false },
    findings: { kept: [], omitted: 0, pending: undefined },
    plans: { approved: undefined, proposed: undefined },
    subagents: { byId: new Map(), reports: [] },
    turnsByClass: { USER: 0, AGENT: 0, THOUGHT: 0, TOOL: 0, OTHER: 0 },
    now: 0,
    rewoundEdits: noEdits(),
    summary: undefined,
    chain: [],
    startedAt: undefined,
    endedAt: undefined,
  };
}

export function addTurn(digest: Digest, turn: NumberedTurn, context: WorkContext): void {
  const { seq, kind, ts } = turn;
  digest.now = momentOf(turn, digest.now);
  digest.turnsByClass[turn.class]++;
  digest.startedAt ??= ts;
  if (ts !== undefined && ts > (digest.endedAt ?? '')) digest.endedAt = ts;
  if (turn.class === 'USER') addUserTurn(digest, turn);
  followEnding(digest.ending, turn, seq);
  followReplies(digest.replies, turn);
  followFindings(digest.findings, turn);
  followSubagents(digest.subagents, turn);

  if (turn.plan) followPlan(digest.plans, turn.plan, seq);
  if (kind === 'delegation') digest.words.goal ??= shortened(turn);
  if (kind === 'summary') digest.summary = shortened(turn);
  if (turn.subagent) addEditsOf(turn.subagent, digest, seq);
  if (turn.freezesTodos) digest.work.todos = freezeTodos(digest.work.todos);
  if (turn.inheritance) inherit(digest, seq, turn.inheritance);

  if (kind === 'call' && turn.exitCode === undefined) addCall(digest.work, turn, digest.now, context);
  else if (kind === 'result' || (turn.command ?? turn.files ?? turn.todos))
    addOutcome(digest.work, turn, digest.now, context);
}

function addUserTurn({ words, replies, ending, work }: Digest, { seq, kind, text, follows }: NumberedTurn): void {
  const reply =
    kind === 'prompt' && isRequest({ kind, text }) && !replies.userSpokeSince ? replies.last.at(-1) : undefined;
  const question = reply && reply.callsAfter === 0 ? questionAnswered(text, reply.text, QUESTION_BYTES) : undefined;
  const asked = reply && question !== undefined ? { seq: reply.seq, text: question } : undefined;
  addWords(words, { seq, kind: kind as WordsKind, text, asked, follows, cutsIn: ending.ending !== 'finished' });
  // After an interruption the steps before it are still what the agent last did.
  if (ending.ending === 'finished' && isRequest({ kind, text })) work.recent.steps = [];
}

/** A sub-agent's changes are listed under it, but they outdate the parent's checks all the same. */
function addEditsOf({ filesChanged = [] }: NonNullable<NumberedTurn['subagent']>, digest: Digest, seq: number): void {
  for (const { path } of filesChanged) {
    recordEdit(digest.work.edits, path, { seq, at: digest.now, confirmed: false, byShell: false });
  }
}

function inherit(digest: Digest, seq: number, { chain, goal, words, todos, plan, note }: Inheritance): void {
  digest.chain = chain;
  digest.words.goal ??= goal;
  digest.plans.approved ??= plan;
  for (const said of words) addWords(digest.words, said);
  if (note) addWords(digest.words, { seq, kind: 'prompt', text: note, cutsIn: true });
  digest.work.todos = todos.map(({ text, status }) => ({ seq, text, status, inherited: true }));
}
