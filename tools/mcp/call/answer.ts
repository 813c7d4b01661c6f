import { callVerb } from '../../lib/cli/call.ts';
import { loadVerb } from '../../lib/cli/program.ts';
import { asKitError, KitError } from '../../lib/errors/errors.ts';
import { asString } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';
import { callingSessions } from '../../review/actor.ts';
import { findTool } from '../tools/index.ts';
import { checkInput, optionsIn } from '../tools/input.ts';
import type { Tool } from '../tools/tool.ts';
import { chooseFolder } from './folders.ts';
import { type Recording, recording } from './recording.ts';
import type { Answer, ToolCall } from './request.ts';
import { inToolTerms } from './reword.ts';

const MAX_CLIENT_NAME = 60;

/** Runs a tool's verb in this process. A foreseeable failure is an answer too. */
export async function answerCall(call: ToolCall, surroundings: Surroundings): Promise<Answer> {
  const tool = findTool(call.tool);
  if (!tool) throw new KitError('usage', `There is no tool "${call.tool}".`);
  const output = recording();
  const notes = (): string => inToolTerms(output.notes(), tool);
  try {
    const text = await runTool(tool, call, await confine(surroundings, call), output);
    return { text: paragraphs(notes(), text), isError: false };
  } catch (error) {
    const foreseen = asKitError(error);
    if (!foreseen) throw error;
    // A command for the user to paste is kept apart from the message, so that it is not reworded as a tool.
    const command = asString(foreseen.details.command) ?? '';
    return { text: paragraphs(notes(), inToolTerms(foreseen.message, tool, foreseen.code), command), isError: true };
  }
}

async function runTool(tool: Tool, call: ToolCall, outer: Surroundings, output: Recording): Promise<string> {
  const input = await checkInput(tool, call.input);
  const served = { surroundings: outer, folders: call.folders };
  const surroundings = { ...outer, cwd: chooseFolder(served, asString(input.folder), tool.readsRepository) };
  const plan = await tool.plan?.({ input, surroundings, served, warn: output.io.warn });
  const options = { ...optionsIn(tool, input), ...plan?.options };
  const outcome = await callVerb(
    await loadVerb(tool.program, tool.verb),
    { options, positionals: plan?.positionals, rest: plan?.rest },
    { surroundings, io: output.withInput(plan?.stdin ?? '') },
  );
  output.io.print(outcome.text ?? '');
  const text = output.printed();
  return tool.finish?.({ text, json: outcome.json, input, reword: (own) => inToolTerms(own, tool) }) ?? text;
}

async function confine(surroundings: Surroundings, { client = 'client' }: ToolCall): Promise<Surroundings> {
  const { env } = surroundings;
  // The git user would be one actor for every agent on this machine, so that none could review another's work.
  const isNamed = env.HANDOFF_AGENT_ID || (await callingSessions(surroundings)).length > 0;
  const actor = isNamed ? env.HANDOFF_AGENT_ID : `mcp:${ellipsize(client, MAX_CLIENT_NAME)}`;
  // Git fetches an object that a partial clone lacks, through a program that the repository's config may name.
  return { ...surroundings, env: { ...env, HANDOFF_AGENT_ID: actor, GIT_ALLOW_PROTOCOL: 'none' } };
}

function paragraphs(...texts: string[]): string {
  return printable(
    texts
      .map((text) => text.trimEnd())
      .filter(Boolean)
      .join('\n\n'),
  );
}
