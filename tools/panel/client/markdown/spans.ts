// The spans within a line of Markdown. A mark counts only at a word's edge, since agents write globs, powers and
// `snake_case` outside code too. Every search is bounded, so no text can make it slow.

export type Span =
  | { readonly kind: 'text' | 'code' | 'strong' | 'em' | 's'; readonly text: string }
  | { readonly kind: 'link'; readonly text: string; readonly address: string }
  | { readonly kind: 'turn'; readonly text: string; readonly seq: number; readonly of: string | undefined };

const CODE = /(?<!`)(?<ticks>`+)(?!`)(?<code>.{1,2000}?)(?<!`)\k<ticks>(?!`)/;
/** `#12`, or `#12 of ID:` for a turn of an earlier handoff. */
const TURN = /(?<![\w&])#(?<seq>\d+)\b(?: of (?<of>[\w.-]+)(?=[,:)]))?/;
const MARKS = [
  /\\(?<escaped>[*_`[\]])/,
  /(?<!\w)!?\[(?<label>[^[\]\n]{1,300})\]\((?<address>[^()\s]{1,1000})\)/,
  /(?<![\w/*])\*\*(?=[^\s/])(?<strong>(?:`[^`\n]{1,200}`|[^`\n]){1,500}?)(?<=\S)\*\*(?!\*)/,
  /(?<![\w/*.])\*(?=[^\s*/.])(?<em>[^*\n]{1,300})(?<=\S)\*(?![\w*])/,
  /(?<![\w/.])_(?=[^\s_])(?<underscored>[^_\n]{1,300})(?<=\S)_(?![\w/]|\.\w)/,
  /~~(?=\S)(?<struck>[^~\n]{1,300})(?<=\S)~~/,
];
const IN_A_REPLY = anyOf(CODE, ...MARKS);
const IN_OUR_TEXT = anyOf(CODE, TURN);

/** An agent cites no turns: its `#12` is an issue or a step. */
export function spansOfReply(text: string): Span[] {
  return split(text, text.matchAll(IN_A_REPLY));
}

/** Our own texts have only code and citations. Nothing within one of the `uncited` phrases is a citation. */
export function spansOfOurText(text: string, uncited: readonly string[] = []): Span[] {
  const isUncited = (index: number): boolean =>
    uncited.some((phrase) => {
      const start = text.lastIndexOf(phrase, index);
      return start >= 0 && index < start + phrase.length;
    });
  const matches = [...text.matchAll(IN_OUR_TEXT)].filter(({ groups, index }) => !groups?.seq || !isUncited(index));
  return split(text, matches);
}

function split(text: string, matches: Iterable<RegExpExecArray>): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of matches) {
    spans.push({ kind: 'text', text: text.slice(done, match.index) }, spanOf(match));
    done = match.index + match[0].length;
  }
  spans.push({ kind: 'text', text: text.slice(done) });
  return spans.filter((span) => span.text !== '');
}

function spanOf({ 0: whole, groups = {} }: RegExpExecArray): Span {
  const { code, seq, of, escaped = whole, label, address = '', strong, underscored, em = underscored, struck } = groups;
  if (code) return { kind: 'code', text: code.replace(/^ (.+) $/, '$1') };
  if (seq) return { kind: 'turn', text: whole, seq: Number(seq), of };
  if (label) return { kind: 'link', text: label, address };
  if (strong) return { kind: 'strong', text: strong };
  if (em) return { kind: 'em', text: em };
  return struck ? { kind: 's', text: struck } : { kind: 'text', text: escaped };
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'g');
}
