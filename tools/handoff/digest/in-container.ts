import { hasOption, splitArguments } from '../../lib/shell/options.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';

const ENGINE = /^(?:docker|podman)(?:-compose)?$/;
const SYNTAX = {
  valued:
    '-e --env --env-file -f --file -p -u --user -v --volume -w --workdir --entrypoint --mount --name --network --platform --profile',
  leadingOnly: true,
};

/** `pytest` for `docker compose exec app pytest`, where the outer command waits for it and ends with its status. */
export function runInContainer(command: SimpleCommand): SimpleCommand | undefined {
  if (!ENGINE.test(programName(command))) return undefined;
  let { operands } = splitArguments(command.words.slice(1), SYNTAX);
  if (operands[0]?.text === 'compose') ({ operands } = splitArguments(operands.slice(1), SYNTAX));
  if (operands[0]?.text !== 'exec' && operands[0]?.text !== 'run') return undefined;
  const args = splitArguments(operands.slice(1), SYNTAX);
  return hasOption(args, '-d --detach') ? undefined : { ...command, words: args.operands.slice(1), redirects: [] };
}
