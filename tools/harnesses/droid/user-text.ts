// Droid stores its own notices and all that it injects in the user's role.
import { asInteger, asObject, asObjects, asString, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import { promptTurns } from '../reading/envelope.ts';
import { withoutOuterBlocks } from '../reading/tagged-blocks.ts';
import { backgroundReportIn } from './agent-reports.ts';
import { obstacles } from './obstacles.ts';
import { planInPrompt } from './plans.ts';

const INJECTED_TAGS = ['system-reminder', 'system-notification'];
const INTERRUPTION = /^Request (?:cancelled|interrupted) by user$/;
const CUSTOM_COMMAND = /^(\/\S+) is running$/;

/** All of a user's message but the results of tools. */
export function userTurns(message: JsonObject, info: SessionInfo): Turn[] {
  const { content, visibility } = message;
  const pieces = typeof content === 'string' ? [content] : asObjects(content).map(textOf);
  const whole = joined(pieces);
  if (whole === '') return [];
  const known = knownTextTurns(whole);
  if (known) return known;
  if (visibility === 'llm_only' || isHidden(message)) return [{ kind: 'context', text: whole }];
  if (visibility === 'user_only') return [noticeOf(whole)];

  const typed = joined(pieces.map(withoutInjected));
  const injected = joined(pieces.map((piece) => piece.replace(withoutInjected(piece), '')));
  return [...typedTurns(typed, info), { kind: 'context', text: injected }];
}

export function withoutInjected(text: string): string {
  const rest = INJECTED_TAGS.reduce(withoutOuterBlocks, text.trim());
  return rest === text.trim() ? text : rest;
}

/** What Droid writes, whichever visibility a release gives it. */
function knownTextTurns(text: string): Turn[] | undefined {
  if (INTERRUPTION.test(text)) return [{ kind: 'notice', text, ending: 'interrupted' }];
  const command = CUSTOM_COMMAND.exec(text)?.[1];
  if (command !== undefined) return [{ kind: 'slash-command', text: command }];
  if (text.startsWith('{"type":"bash_result"')) return shellModeTurns(asObject(tryParseJson(text)));
  return backgroundReportIn(text);
}

/** Earlier releases close no turn with an outcome, so a provider's error must tell the ending by itself. */
function noticeOf(text: string): Turn {
  return { kind: 'notice', text, ending: text.startsWith('BYOK Error') ? endingOfError(text, obstacles) : undefined };
}

function isHidden({ hookEventName, hiddenFromUserViews, isUserVisible }: JsonObject): boolean {
  return hookEventName !== undefined || hiddenFromUserViews === true || isUserVisible === false;
}

function typedTurns(text: string, { parentSession }: SessionInfo): Turn[] {
  if (parentSession !== undefined) return [{ kind: 'delegation', text }];
  const plan = planInPrompt(text);
  return plan ? [{ kind: 'prompt', text, plan }] : promptTurns(text);
}

function shellModeTurns({ command, stdout, stderr, exitCode }: JsonObject): Turn[] | undefined {
  const line = asString(command);
  if (line === undefined) return undefined;
  const output = joined([textOf(stdout), textOf(stderr)]);
  return [
    { kind: 'shell-command', text: line },
    { kind: 'context', text: output, command: line, exitCode: asInteger(exitCode) },
  ];
}

function joined(texts: readonly string[]): string {
  return texts.filter((text) => text !== '').join('\n');
}
