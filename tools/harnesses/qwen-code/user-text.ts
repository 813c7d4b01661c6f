import { asObject, asString, type JsonObject } from '../../lib/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn, TurnKind } from '../../transcript/turn.ts';
import { partsOf, splitAttachedFiles } from '../content-parts.ts';

/** The others are notifications, timers and the goal loop prompting the model. */
const TYPED_SUBTYPES: readonly unknown[] = [undefined, 'mid_turn_user_message', 'realtime_message'];
const HOOK_CONTEXT = /^<qwen:user-prompt-submit-context>[\s\S]*<\/qwen:user-prompt-submit-context>$/;
const LEADING_REMINDERS = /^(?:\s*<system-reminder>[\s\S]*?<\/system-reminder>)+\s*/;

/** `kind` is what the words are if the record is no machine's. */
export function userTurns(record: JsonObject, kind: TurnKind): Turn[] {
  const parts = partsOf(asObject(record.message).parts);
  const isTyped = TYPED_SUBTYPES.includes(record.subtype) && (record.provenance ?? 'real_user') === 'real_user';
  if (!isTyped) return [{ kind: 'context', text: textOf(parts) }];

  const ownParts = parts.filter((part) => !HOOK_CONTEXT.test(textOf(part)));
  const { typed, attached } = splitAttachedFiles(textOf(ownParts));
  const text = asString(asObject(record.systemPayload).displayText) ?? typed.replace(LEADING_REMINDERS, '');
  return [
    // A prompt from stdin is stored with two newlines added.
    { kind, text: text.trimEnd() },
    { kind: 'context', text: attached },
  ];
}
