import type { HarnessProgram, HeadlessRequest, Launch } from '../contract/program.ts';
import { flag } from '../launch/flags.ts';
import { escapeLeadingCommand } from '../launch/inert-text.ts';
import { plainAnswer } from '../launch/run-output.ts';
import { writeSession } from './write-session.ts';

const MAY_EDIT = ['Write', 'Edit', 'MultiEdit'].flatMap((tool) => ['--allow', tool]);

export const program: HarnessProgram = {
  efforts: [],
  // Its `--model` adds a model from Continue's hub, and chooses none.
  modelForm: 'none',
  // `--readonly` keeps the shell, and `--exclude` cannot name the tools that MCP servers will bring.
  canLockDown: false,
  // A chosen session goes on only as a fork, under a new id.
  resumesOnlyAtTerminal: true,
  namesNoSession: true,
  neutralise: escapeLeadingCommand,
  interactive: ({ resume, extraArgs = [] }, firstMessage) => ({
    args: [...(firstMessage === undefined ? [] : [firstMessage]), ...flag('--fork', resume), ...extraArgs],
  }),
  headless,
  // A call to a tool that is not allowed ends the run with exit 0 and no answer.
  readOutcome: plainAnswer,
  writeSession,
};

/** `-p` comes last: with any word after it, Continue takes the prompt for given and does not read stdin. */
function headless({ prompt, access, extraArgs = [] }: HeadlessRequest): Launch {
  return { args: [...(access === 'write' ? MAY_EDIT : []), ...extraArgs, '-p'], stdin: prompt };
}
