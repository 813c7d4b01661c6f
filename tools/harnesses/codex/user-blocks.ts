// Codex sends its own context to the model in the user's role, block by block.
import { asObject, asObjects, asStrings, type JsonObject } from '../../lib/json.ts';
import { textOf } from '../../transcript/fields.ts';
import { isWholeBlock } from '../tagged-blocks.ts';

const INJECTED_OPENING =
  /^\s*(?:# AGENTS\.md instructions(?: for |\s*$|\n)|Warning: (?:apply_patch was requested via|The maximum number of unified exec))/;
/** Codex's own tags have an underscore, as in `<environment_context>`, or are one of these. */
const INJECTED_TAG = /^\s*<([a-z]+(?:_[a-z]+)+|skill|INSTRUCTIONS|permissions instructions)[ >]/;
const IMAGE_TAG = /^<\/?image\b[^>]*>$/;
const IDE_REQUEST =
  /(?<![\s\S])\s*# (?:Context from my IDE setup|Files mentioned by the user):[\s\S]*?^## My request(?: for Codex)?:[ \t]*\n/m;

/** What the person wrote in a user-role message: empty if all of it was injected. */
export function typedText(message: JsonObject): string {
  if (typeof message.content === 'string') return isInjected(message.content) ? '' : withoutIdeContext(message.content);
  const kinds = asStrings(asObject(message.internal_chat_message_metadata_passthrough).content_item_kinds);
  const typed = asObjects(message.content).filter((block, index) => {
    const text = textOf(block);
    const kind = kinds[index] ?? 'unknown';
    return !IMAGE_TAG.test(text) && (kind === 'unknown' ? !isInjected(text) : kind.startsWith('user.'));
  });
  return withoutIdeContext(textOf(typed));
}

/** The session's shell, as Codex tells it to the model. */
export function shellInContext(message: JsonObject): string | undefined {
  const context = asObjects(message.content)
    .map(textOf)
    .find((text) => isWholeBlock(text, 'environment_context'));
  return /<shell>([^<]{1,200})<\/shell>/.exec(context ?? '')?.[1];
}

export function withoutIdeContext(text: string): string {
  const context = IDE_REQUEST.exec(text);
  return context ? text.slice(context[0].length).trimEnd() : text;
}

/** The whole block must be inside the tag, so a message that only mentions one stays. */
export function isInjected(text: string): boolean {
  const tag = INJECTED_TAG.exec(text)?.[1];
  return tag === undefined ? INJECTED_OPENING.test(text) : text.trimEnd().endsWith(`</${tag}>`);
}
