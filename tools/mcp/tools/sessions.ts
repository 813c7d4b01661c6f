import { existsSync } from 'node:fs';
import path from 'node:path';
import { SECTIONS } from '../../handoff/brief/sections.ts';
import { currentPayload } from '../../handoff/build/current-payload.ts';
import { folderOfWork } from '../../handoff/exchange/seen-here.ts';
import { withView } from '../../handoff/store/view.ts';
import { HANDOFF } from '../../handoff/verbs.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { asInteger, asString } from '../../lib/json/json.ts';
import { isServed, refuseForeignFiles } from '../call/folders.ts';
import { captureRepository, captureSession } from './capture.ts';
import type { CheckedCall, Field, Plan, Result, Tool } from './tool.ts';

const DEFAULT_SESSIONS = 30;
const DEFAULT_HITS = 50;
const TURN_CHOICES = ['turns', 'talk', 'tools', 'user', 'last'];

const ID: Field = {
  type: 'string',
  description: "The session's id from list_sessions or find_sessions, or a prefix",
};
const OF_A_SESSION = { program: HANDOFF, fields: { id: ID }, required: ['id'], readsRepository: false, captures: true };

export const SESSION_TOOLS: readonly Tool[] = [
  {
    name: 'list_sessions',
    title: 'List sessions',
    description:
      "Lists the coding agents' sessions in this repository, newest first, with how each ended. Your own may be the first. Every id works with the other tools, captured or not.",
    program: HANDOFF,
    verb: 'sessions',
    options: {
      all: true,
      harness: `Only those of one agent: ${HARNESSES.map(({ name }) => name).join(', ')}`,
      limit: `At most this many (default ${DEFAULT_SESSIONS})`,
    },
    readsRepository: false,
    // Where no project is served, all sessions are listed, since the server's own folder says nothing about the work.
    plan: ({ input, served }) => ({
      options: { limit: sessionLimit(input), all: input.all || served.folders.length === 0 },
    }),
    finish({ text, input }) {
      const isFull = text.trimEnd().split('\n').length > sessionLimit(input);
      return isFull ? `${text}\nThere may be older ones: raise "limit".` : text;
    },
  },
  {
    name: 'find_sessions',
    title: 'Find a session by its topic',
    description:
      "Ranks this repository's sessions by how much they were about the words, which need not be exact. Call it when the user mentions earlier work. Each row has the session's id, with its best line and that turn's #number for get_turns under it. Your own session may be among them.",
    program: HANDOFF,
    verb: 'find',
    fields: {
      words: { type: 'string', description: 'What the session was about. A phrase in quotation marks must be there' },
    },
    options: { all: true, file: true, harness: true, since: true, limit: true },
    readsRepository: false,
    plan: ({ input, served }) => ({
      positionals: [asString(input.words) ?? ''],
      options: { all: input.all || served.folders.length === 0 },
    }),
  },
  {
    name: 'search_sessions',
    title: 'Search sessions',
    description:
      "Finds the turns that hold all the words, in this repository's sessions and in every other that has been captured. Each row has the session's id, the turn's #number for get_turns, the speaker and the line.",
    program: HANDOFF,
    verb: 'search',
    fields: { words: { type: 'string', description: 'Plain words, in any order and letter case' } },
    options: {
      project: true,
      session: true,
      role: true,
      limit: `Stop after this many turns (default ${DEFAULT_HITS})`,
    },
    required: ['words'],
    readsRepository: false,
    captures: true,
    async plan(call) {
      await captureRepository(call);
      return { positionals: [String(call.input.words)], options: { limit: call.input.limit ?? DEFAULT_HITS } };
    },
  },
  {
    ...OF_A_SESSION,
    name: 'get_brief',
    title: "Read a session's brief",
    description:
      "Gives a session's brief: the task in hand, the user's own words, the checks that ran, the files changed, and what is left open. It keeps what was observed apart from what was claimed, and cites turns as #N. To go on with the work, call get_continuation instead.",
    verb: 'show',
    options: { section: `Only these parts, uncut, separated by commas: ${SECTIONS.join(', ')}`, 'max-bytes': true },
    plan: planForSession,
    finish: withShowHint,
  },
  {
    ...OF_A_SESSION,
    name: 'get_turns',
    title: "Read a session's turns",
    description:
      'Gives whole turns of a session: those that a brief or a search cites, or the end of the conversation. Choose them with at least one of turns, talk, tools, user and last.',
    verb: 'show',
    options: { turns: true, talk: true, tools: true, user: true, last: true },
    plan(call) {
      if (TURN_CHOICES.some((name) => call.input[name])) return planForSession(call);
      throw new KitError('usage', `Choose the turns with one of ${TURN_CHOICES.join(', ')}, as in {"last": 10}.`);
    },
  },
  {
    ...OF_A_SESSION,
    name: 'get_continuation',
    title: 'Pick up a session',
    description:
      "Gives all that you need to go on with a session's work: its brief, the repository as it is now with the uncommitted diff, and what has changed since the session ended. It starts no agent.",
    verb: 'continue',
    options: { note: "The user's own words for whoever goes on" },
    readsRepository: true,
    plan: planContinuation,
    finish: withShowHint,
  },
  {
    ...OF_A_SESSION,
    name: 'gate_session',
    title: 'Check a session\'s "done"',
    description:
      'Checks a session\'s "done" against its record, and runs nothing. It answers PASS only if no todo is open, no check is failing, and a check passed after the last edit to code; else FAIL, with the reasons and their turns.',
    verb: 'gate',
    options: { require: true },
    plan: planForSession,
  },
];

function sessionLimit(input: CheckedCall['input']): number {
  return asInteger(input.limit) ?? DEFAULT_SESSIONS;
}

async function planForSession(call: CheckedCall): Promise<Plan> {
  return { positionals: [(await captureSession(call)).reference] };
}

/** The prompt holds the diff of the folder that the session ran in, and a transcript may name any folder. */
async function planContinuation(call: CheckedCall): Promise<Plan> {
  const { surroundings, served, warn } = call;
  const { reference, folder } = await captureSession(call);
  const cwd = folderOfWork(withView(folder, currentPayload));
  const isThere = cwd !== null && path.isAbsolute(cwd) && existsSync(cwd);
  if (isThere && !isServed(served, cwd)) {
    throw new KitError(
      'denied',
      `This session ran in ${cwd}, whose files are not served here. get_brief gives its brief.`,
    );
  }
  if (isThere) refuseForeignFiles({ ...surroundings, cwd });
  else if (cwd !== null) warn(`The session's folder ${cwd} is gone, so the prompt describes ${surroundings.cwd}.`);
  return { positionals: [reference], options: { cwd: isThere ? cwd : surroundings.cwd } };
}

/** A brief is sealed and quotes other people, so the commands in it are explained and not rewritten. */
function withShowHint({ text }: Result): string {
  if (!text.includes('handoff show')) return text;
  return `${text}\n[For "handoff show" above, call get_turns with turns, talk, tools, user or last, and get_brief with section or maxBytes.]`;
}
