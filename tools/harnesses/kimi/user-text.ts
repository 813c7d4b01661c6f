// Much that is in the user's role is Kimi's own. A message's `origin` says whose it is.
import { asArray, asLabel, asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { promptTurns } from '../reading/envelope.ts';
import { isWholeBlock } from '../reading/tagged-blocks.ts';
import { insideTag, withoutEntities } from '../reading/xml-text.ts';

export interface ShellMode {
  /** The user's `!` command whose output is still to come. */
  shellCommand?: string;
}

export function userTurns(message: JsonObject, shellMode: ShellMode): Turn[] {
  const origin = asObject(message.origin);
  const text = textOf(message.content);
  if (isTypedCommand(origin)) {
    return [
      { kind: 'slash-command', text: commandOf(origin) },
      { kind: 'context', text },
    ];
  }
  switch (origin.kind ?? 'user') {
    case 'user':
      return typedTurns(asArray(message.content), asObjects(origin.skillActivations).length);
    case 'shell_command':
      return [shellModeTurn(text, origin, shellMode)];
    case 'compaction_summary':
      return [{ kind: 'summary', text }];
    default:
      return [{ kind: origin.name === 'subagent' ? 'delegation' : 'context', text }];
  }
}

/** Whether `/undo` counts this message in the user's role as the start of a turn. */
export function startsATurn(message: JsonObject): boolean {
  const origin = asObject(message.origin);
  return origin.inTurn !== true && ((origin.kind ?? 'user') === 'user' || isTypedCommand(origin));
}

function isTypedCommand({ kind, trigger }: JsonObject): boolean {
  return (kind === 'skill_activation' || kind === 'plugin_command') && trigger === 'user-slash';
}

function commandOf({ kind, skillName, skillArgs, pluginId, commandName, commandArgs }: JsonObject): string {
  const name =
    kind === 'skill_activation' ? `skill:${asLabel(skillName)}` : `${asLabel(pluginId)}:${asLabel(commandName)}`;
  return `/${name} ${asString(skillArgs ?? commandArgs) ?? ''}`.trimEnd();
}

/** The text of each skill that the prompt names comes first, as a part of its own. So may a note on an attachment. */
function typedTurns(parts: readonly unknown[], skills: number): Turn[] {
  const isAdded = (part: unknown, index: number): boolean => index < skills || isWholeBlock(textOf([part]), 'system');
  const typed = parts.filter((part, index) => !isAdded(part, index));
  return [...promptTurns(textOf(typed)), { kind: 'context', text: textOf(parts.filter(isAdded)) }];
}

function shellModeTurn(text: string, { phase, isError }: JsonObject, shellMode: ShellMode): Turn {
  const inside = (tag: string): string => withoutEntities(insideTag(text, tag) ?? '').trim();
  if (phase === 'input') {
    shellMode.shellCommand = inside('bash-input');
    return { kind: 'shell-command', text: shellMode.shellCommand };
  }
  const output = [inside('bash-stdout'), inside('bash-stderr')].filter(Boolean).join('\n');
  const outcome = isError === true ? { failed: true } : { exitCode: 0 };
  return { kind: 'context', text: output, command: shellMode.shellCommand, ...outcome };
}
