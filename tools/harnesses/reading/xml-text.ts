const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'", '#39': "'" };

/** What stands in the first `<tag>…</tag>`, which may have attributes. */
export function insideTag(text: string, tag: string): string | undefined {
  const opening = new RegExp(`<${tag}(?: [^<>]*)?>`).exec(text);
  const start = opening ? opening.index + opening[0].length : text.length;
  const end = text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start, end);
}

export function withoutEntities(text: string): string {
  return text.replace(/&(lt|gt|amp|quot|apos|#39);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
