// Markdown as agents write it, in the pieces that can be kept or cut one by one.

export interface Block {
  readonly type: 'heading' | 'item' | 'paragraph' | 'code';
  /** Where it stands in the whole text. */
  readonly from: number;
  readonly to: number;
  readonly text: string;
  /** The heading that it stands under. */
  readonly heading: Block | undefined;
}

/** `## Plan`, `**Plan**`, `<plan>`, and `7. Pending Tasks:`. */
const HEADING = /^(?:#{1,6} |\*\*[^*]{1,80}\*\*:?\s*$|<[a-z_]+>|\d{1,2}\. (?:\*\*)?[A-Z][\w ]{2,40}:(?:\*\*)?\s*$)/;
/** An indented item is a part of the one above it. */
const ITEM = /^(?:[-*+] |[*_(]{0,3}(?:Q?\d{1,2}|[A-Za-z])[.):]\W? |\| (?!-))/i;
const FENCE = /^\s*(?:```|~~~)/;

export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let heading: Block | undefined;
  let open: { type: Block['type']; from: number; to: number } | undefined;
  const close = (): void => {
    if (!open) return;
    const { type, from, to } = open;
    const block = { type, from, to, text: text.slice(from, to), heading: type === 'heading' ? undefined : heading };
    if (type === 'heading') heading = block;
    blocks.push(block);
    open = undefined;
  };

  let from = 0;
  for (const line of text.split('\n')) {
    const to = from + line.length;
    if (open?.type === 'code') {
      open.to = to;
      if (FENCE.test(line)) close();
    } else {
      const type = typeOpenedBy(line);
      if (type !== undefined || line.trim() === '' || open?.type === 'heading') close();
      if (line.trim() !== '') open = { type: type ?? open?.type ?? 'paragraph', from: open?.from ?? from, to };
    }
    from = to + '\n'.length;
  }
  close();
  return blocks;
}

function typeOpenedBy(line: string): Block['type'] | undefined {
  if (FENCE.test(line)) return 'code';
  if (HEADING.test(line)) return 'heading';
  return ITEM.test(line) ? 'item' : undefined;
}
