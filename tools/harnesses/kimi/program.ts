import path from 'node:path';
import { asString } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type {
  FinishedRun,
  HarnessProgram,
  HeadlessOutcome,
  HeadlessRequest,
  Launch,
  SessionRequest,
} from '../contract/program.ts';
import { flag } from '../launch/flags.ts';
import { escapeLeadingCommand } from '../launch/inert-text.ts';
import { promptArgument } from '../launch/prompt-argument.ts';
import { describeFailure, eventsIn } from '../launch/run-output.ts';
import { writeSession } from './write-session.ts';

/**
 * A headless run never asks before it uses a tool, so this agent has only tools that read. That leaves out MCP tools
 * too.
 */
const READING_AGENT = `---
name: handoff-kit-reader
description: Reads the project, and changes nothing.
tools: [Read, Grep, Glob]
---
You can read and search the files of the project in the current folder. You cannot change them, or run commands.
`;

export const program: HarnessProgram = {
  efforts: [],
  modelForm: 'model',
  canLockDown: true,
  takesNoFirstMessage: true,
  neutralise: escapeLeadingCommand,
  interactive: (request) => ({ args: sessionArgs(request) }),
  headless,
  readOutcome,
  writeSession,
};

function headless(request: HeadlessRequest): Launch {
  const args = ['--output-format=stream-json', ...flag('--prompt', promptArgument(request)), ...sessionArgs(request)];
  if (request.access !== 'read-only') return { args };
  const agent = path.join(request.scratch, 'reader.md');
  return { args: [...flag('--agent-file', agent), ...args], files: { [agent]: READING_AGENT } };
}

function sessionArgs({ resume, model, extraArgs = [] }: SessionRequest): string[] {
  return [...flag('--session', resume), ...flag('--model', model), ...extraArgs];
}

function readOutcome(run: FinishedRun): HeadlessOutcome {
  const events = eventsIn(run.stdout);
  const sessionId = asString(events.findLast(({ type }) => type === 'session.resume_hint')?.session_id);
  const reply = events.findLast(({ role }) => role === 'assistant');
  if (run.exitCode !== 0 || !reply) return { ok: false, sessionId, error: describeFailure(run) };
  return { ok: true, sessionId, text: textOf(reply.content) };
}
