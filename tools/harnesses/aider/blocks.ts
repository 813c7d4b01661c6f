// A session is Markdown: "#### " opens a line of the user, "> " one of the program, and the rest is the model's.
// The model writes headings and quotes too. But Aider's own lines end in two spaces, and stand apart from a reply.

const USER_MARK = /^####(?: |$)/;
const PROGRAM_MARK = /^>(?: |$)/;
const OWN_ENDING = '  ';
/** It follows a reply, and may go on for a second line. */
const USAGE_REPORT = /^> Tokens: \S+ sent, /;
/**
 * Lines that are surely Aider's own, even right below a reply. That reply is then the output of a failure, which looks
 * like one.
 */
const SURELY_OWN = /^> (?:Applied edit to |Commit \w{7} |\^C ).* {2}$/;

type Speaker = 'user' | 'program' | 'model';

export interface Block {
  readonly from: Speaker;
  readonly text: string;
}

/** What stands above a line. */
interface Above {
  speaker: Speaker;
  blankLines: number;
  /** A message of the program may run over many lines. Only its first has the mark, and only its last the ending. */
  isInMessage: boolean;
}

export function blocksIn(lines: readonly string[]): Block[] {
  const hasEndings = lines.some(
    (line) => line.endsWith(OWN_ENDING) && (PROGRAM_MARK.test(line) || USER_MARK.test(line)),
  );
  const speakers = hasEndings ? speakersByEndings(lines) : speakersByMarks(lines);
  const blocks: { from: Speaker; lines: string[] }[] = [];
  for (const [index, line] of lines.entries()) {
    const from = speakers[index] as Speaker;
    if (blocks.at(-1)?.from !== from) blocks.push({ from, lines: [] });
    const said = from === 'model' ? line : line.replace(from === 'user' ? USER_MARK : PROGRAM_MARK, '').trimEnd();
    blocks.at(-1)?.lines.push(said);
  }
  return blocks
    .map(({ from, lines: said }) => ({ from, text: said.join('\n').trim() }))
    .filter(({ text }) => text !== '');
}

function speakersByEndings(lines: readonly string[]): Speaker[] {
  const above: Above = { speaker: 'program', blankLines: 0, isInMessage: false };
  return lines.map((line, index) => {
    if (line === '') {
      above.blankLines++;
      return above.speaker === 'user' ? 'model' : above.speaker;
    }
    // An editor may have trimmed the end of the file.
    const hasEnding = line.endsWith(OWN_ENDING) || index === lines.length - 1;
    above.speaker = speakerOf(line, hasEnding, above);
    above.isInMessage = above.speaker === 'program' && !hasEnding && (above.isInMessage || PROGRAM_MARK.test(line));
    above.blankLines = 0;
    return above.speaker;
  });
}

function speakerOf(line: string, hasEnding: boolean, { speaker, blankLines, isInMessage }: Above): Speaker {
  const isInReply = speaker === 'model';
  if (USER_MARK.test(line) && hasEnding && (!isInReply || blankLines >= 2)) return 'user';
  if (SURELY_OWN.test(line)) return 'program';
  if (PROGRAM_MARK.test(line)) {
    const isOwn = hasEnding || USAGE_REPORT.test(line);
    if (isInReply ? isOwn && blankLines > 0 : isOwn || blankLines === 0) return 'program';
  }
  return speaker === 'program' && (isInMessage || blankLines === 0) ? 'program' : 'model';
}

/** For a history from which an editor has stripped the endings. A mark then counts wherever no code fence is open. */
function speakersByMarks(lines: readonly string[]): Speaker[] {
  let isFenced = false;
  return lines.map((line) => {
    if (line.startsWith('```')) isFenced = !isFenced;
    if (isFenced) return 'model';
    if (USER_MARK.test(line)) return 'user';
    return PROGRAM_MARK.test(line) ? 'program' : 'model';
  });
}
