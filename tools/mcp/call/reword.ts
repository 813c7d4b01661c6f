import type { ErrorCode } from '../../lib/errors/errors.ts';
import { REVIEW } from '../../review/verbs.ts';
import { TOOLS } from '../tools/index.ts';
import { argumentName, argumentsOf, type Tool } from '../tools/tool.ts';

/** `"handoff sessions --all"`, `"handoff review start"`, or a review's verb alone, as in `"claim"`. */
const QUOTED_COMMAND = /"(?:(handoff(?:[- ](?:review|qa))?) )?([a-z]+)((?: [\w-]+){0,4})"/;
/** With the name of its value, as in `--resolve FINDING=NOTE`. */
const FLAG = /(?<![\w"-])--([a-z][a-z-]*)(?: [A-Z][A-Z=]+\b)?/;
const OTHER_QUOTE = /"[^"\n]{0,200}"/;
const CURE = new RegExp([QUOTED_COMMAND, FLAG, OTHER_QUOTE].map(({ source }) => source).join('|'), 'g');

const ONLY_FOR_THE_USER = '(on the command line; no tool does this)';

/** These repeat what the caller wrote, and a ref or a key may well be called "next" or "note". */
const QUOTING_INPUT: readonly (ErrorCode | undefined)[] = ['usage', 'invalid_input', 'not_found'];

/** The kit's messages name their cures as commands and flags. This names the tool or the argument instead. */
export function inToolTerms(message: string, tool: Tool, code?: ErrorCode): string {
  const hasBareVerbs = tool.program === REVIEW && !QUOTING_INPUT.includes(code);
  return message.replace(CURE, (written, program?: string, verb?: string, rest?: string, flag?: string) => {
    if (flag !== undefined) {
      return argumentsOf(tool).includes(argumentName(flag))
        ? `"${argumentName(flag)}"`
        : `${written} ${ONLY_FOR_THE_USER}`;
    }
    const isCommand =
      verb !== undefined && (program !== undefined || (hasBareVerbs && Object.hasOwn(REVIEW.verbs, verb)));
    return isCommand ? commandInToolTerms(program ?? REVIEW.name, verb, rest ?? '') : written;
  });
}

function commandInToolTerms(program: string, verb: string, rest: string): string {
  const spelled = (name: string): string => name.replace(' ', '-');
  const tool = TOOLS.find((known) => spelled(known.program.name) === spelled(program) && known.verb === verb);
  const words = rest.split(' ').filter(Boolean);
  const names = words.filter((word) => word.startsWith('--')).map((flag) => argumentName(flag.slice(2)));
  if (!tool || names.some((name) => !argumentsOf(tool).includes(name))) {
    return `"${program} ${verb}${rest}" ${ONLY_FOR_THE_USER}`;
  }
  return names.length === 0 ? tool.name : `${tool.name} with ${names.map((name) => `"${name}"`).join(', ')}`;
}
