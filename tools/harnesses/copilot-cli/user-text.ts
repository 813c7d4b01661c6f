import { asString, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { promptTurns } from '../reading/envelope.ts';

const PLAN_MODE_MARK = /^\[\[PLAN\]\] /;
/** What `/name task` expands to. */
const SKILL_CALL =
  /^Use the skill tool to invoke the "([^"\n]+)" skill, then follow the skill's instructions(?:\.$| to help with: )/;

/** Skills, other agents and autopilot also speak in the user's role. */
export function userTurns({ content, source, isAutopilotContinuation }: JsonObject): Turn[] {
  const whole = asString(content) ?? '';
  const isTyped = (asString(source) ?? 'user') === 'user' && isAutopilotContinuation !== true;
  if (!isTyped) return [{ kind: 'context', text: whole }];
  const text = whole.replace(PLAN_MODE_MARK, '');
  const skill = SKILL_CALL.exec(text);
  if (!skill) return promptTurns(text);
  return [{ kind: 'slash-command', text: `/${skill[1]} ${text.slice(skill[0].length)}`.trimEnd() }];
}
