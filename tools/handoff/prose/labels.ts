// The numbers and letters by which a user picks from the agent's list.

const BARE_LENGTH = 25;
const LONG_LENGTH = 300;
const LOOK_BEHIND_LENGTH = 12;

const FORMS = [
  // `option 5`, `q6`, `#3`
  String.raw`(?:[Oo]ption|[Qq]|#) ?(\d{1,2}|[A-Ha-h])`,
  String.raw`(\d{1,2})`,
  // A capital `I`, or an `A` that opens a sentence, is a word.
  '([B-H]|A(?! [a-z]{3}))',
  // `b)`, or a last lone letter
  String.raw`([a-h])(?=\)|$)`,
];
const LABEL = new RegExp(String.raw`(?<![\w.'’/:-])(?:${FORMS.join('|')})(?![\w'’/%-]|\.\d)`, 'g');
const BEFORE_A_LABEL = /(?:^|[\n,.+&;] ?|\b(?:do|fix|for|and|or|with|but|not|ignore|skip|on|re|just|only) )$/i;
/** `2. Cache it`, `### Option B: …`, `**Q6** …` or `| 3 | … |`. */
const LABELLED_LINE =
  /^\W{0,8}(?:(?:Option|Question|Issue|Finding|Q) ?#?(\d{1,2}|[A-H])\b|(\d{1,2}|[A-H])(?:[.):]|\*\*| [|—-]))/i;

/** In lower case. */
export function labelsIn(answer: string): Set<string> {
  const found = [...answer.matchAll(LABEL)].filter((match) => isMeantAsALabel(answer, match.index, match[0]));
  return new Set(found.map(([, ...groups]) => groups.find(Boolean)?.toLowerCase() ?? ''));
}

/** Whether this line of a reply has one of the labels. */
export function isPicked(line: string, labels: ReadonlySet<string>): boolean {
  const [, named, bare] = LABELLED_LINE.exec(line) ?? [];
  return labels.has((named ?? bare ?? '').toLowerCase());
}

function isMeantAsALabel(answer: string, index: number, written: string): boolean {
  if (answer.length <= BARE_LENGTH) return true;
  const before = answer.slice(Math.max(0, index - LOOK_BEHIND_LENGTH), index);
  if (answer.length <= LONG_LENGTH) return /^(?:option|q|#)/i.test(written) || BEFORE_A_LABEL.test(before);
  // A long message answers by number only at the start of its lines.
  const opensALine = before === '' || before.endsWith('\n');
  return opensALine && (/^q/i.test(written) || answer[index + written.length] === ')');
}
