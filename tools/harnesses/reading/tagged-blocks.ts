// Blocks like `<tag>…</tag>` that a harness puts around the user's words. Found without regular expressions, which take
// quadratic time on a pasted log that opens the tag again and again.

export function isWholeBlock(text: string, tag: string): boolean {
  const trimmed = text.trim();
  return trimmed.startsWith(`<${tag}>`) && trimmed.endsWith(`</${tag}>`);
}

/** Only whole blocks at either end go, so a message that mentions the tag stays as it is. */
export function withoutOuterBlocks(text: string, tag: string): string {
  const [opening, closing] = [`<${tag}>`, `</${tag}>`];
  let rest = text.trimEnd();
  while (rest.startsWith(opening) && rest.includes(closing)) {
    rest = rest.slice(rest.indexOf(closing) + closing.length).trimStart();
  }
  while (rest.endsWith(closing) && rest.lastIndexOf(`\n${opening}`) >= 0) {
    rest = rest.slice(0, rest.lastIndexOf(`\n${opening}`)).trimEnd();
  }
  return rest;
}

/** What stands between a tag's first opening and the closing after it: a short field that comes before free text. */
export function firstTagContent(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}

/** What stands between a tag's first opening and its last closing: free text, which may hold the tag itself. */
export function tagContent(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end) : undefined;
}
