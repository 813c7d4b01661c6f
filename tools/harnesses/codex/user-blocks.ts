// Codex sends its own context to the model in the user's role, block by block.
import { asObject, asObjects, asStrings, type JsonObject } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import { firstTagContent, isWholeBlock } from '../reading/tagged-blocks.ts';
import { REPLY_TAG, VOICE_TAG } from './words.ts';

const INJECTED_OPENING =
  /^\s*(?:# AGENTS\.md instructions(?: for |\s*$|\n)|Warning: (?:apply_patch was requested via|The maximum number of unified exec))/;
/** Codex's own tags have an underscore, as in `<environment_context>`, or are one of these. */
const INJECTED_TAG = /^\s*<([a-z]+(?:_[a-z]+)+|skill|INSTRUCTIONS|permissions instructions)[ >]/;
const IMAGE_TAG = /^<\/?image\b[^>]*>$/;

/** What the person wrote in a user-role message: empty if all of it was injected. */
export function typedText(message: JsonObject): string {
  if (typeof message.content === 'string') return isInjected(message.content) ? '' : message.content;
  const kinds = asStrings(asObject(message.internal_chat_message_metadata_passthrough).content_item_kinds);
  const typed = asObjects(message.content).filter((block, index) => {
    const text = textOf(block);
    const kind = kinds[index] ?? 'unknown';
    if (isWholeBlock(text, REPLY_TAG) || isWholeBlock(text, VOICE_TAG)) return true;
    if (isWholeBlock(text, 'user_shell_command')) return false;
    return !IMAGE_TAG.test(text) && (kind === 'unknown' ? !isInjected(text) : kind.startsWith('user.'));
  });
  return textOf(typed);
}

/** The session's shell, as Codex tells it to the model. */
export function shellInContext(block: string): string | undefined {
  return isWholeBlock(block, 'environment_context') ? firstTagContent(block, 'shell') : undefined;
}

/** The whole block must be inside the tag, so a message that only mentions one stays. */
export function isInjected(text: string): boolean {
  const tag = INJECTED_TAG.exec(text)?.[1];
  return tag === undefined ? INJECTED_OPENING.test(text) : text.trimEnd().endsWith(`</${tag}>`);
}
