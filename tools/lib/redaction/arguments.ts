import { marker } from './marker.ts';
import { redact, secretsIn } from './redact.ts';
import type { Secret } from './rule.ts';

const NEEDS_NO_QUOTES = /^[\w@%+=:,./-]{1,1000}$/;
/** The option or the name before a value, which a person would leave outside the quotes. */
const LEAD = /^(?:--?[\w.-]{1,80}=|\w{1,80}=|-[A-Za-z])/;
const TAKES_A_SCRIPT = /^(?:-[a-z]*c|-Command|\/c)$/i;
const MAX_QUOTED_LENGTH = 1000;

/** A word as it stands in the line. */
interface Written {
  readonly text: string;
  /** How many of its characters come before its opening quote: all, where it has none. */
  readonly lead: number;
}

/** Redacts an argument list as the line that it is, so that `mysql -pSECRET` is known. Each word stays one word. */
export function redactArguments(argv: readonly string[]): string[] {
  const written = argv.map((word, index) => write(word, argv[index - 1] ?? ''));
  const secrets = secretsIn(written.map(({ text }) => text).join(' '));
  let start = 0;
  let next = 0;
  return written.map((each, index) => {
    const word = argv[index] ?? '';
    const end = start + each.text.length;
    const own: Secret[] = [];
    for (let secret = secrets[next]; secret && secret.start < end; secret = secrets[next]) {
      own.push(placeInWord(secret, each, start, word));
      if (secret.end > end + 1) break;
      next++;
    }
    start = end + 1;
    const cut = (text: string, secret: Secret): string =>
      text.slice(0, secret.start) + marker(secret.kind) + text.slice(secret.end);
    return redact(own.reduceRight(cut, word));
  });
}

/** Writes the word as a person would type it. Only its start is needed here, and a script is redacted separately. */
function write(word: string, previous: string): Written {
  if (NEEDS_NO_QUOTES.test(word)) return { text: word, lead: word.length };
  if (TAKES_A_SCRIPT.test(previous) && /\s/.test(word)) return { text: "''", lead: 0 };
  const [lead = ''] = LEAD.exec(word) ?? [];
  const rest = word.slice(lead.length, MAX_QUOTED_LENGTH).replace(/['\\\n]/g, '"');
  return { text: `${lead}'${rest}'`, lead: lead.length };
}

function placeInWord({ start, end, kind }: Secret, { text, lead }: Written, wordStart: number, word: string): Secret {
  const unquoted = (place: number): number => Math.max(0, place - wordStart - (place - wordStart > lead ? 1 : 0));
  const reachesTheEnd = unquoted(end) >= Math.min(word.length, MAX_QUOTED_LENGTH) || end >= wordStart + text.length;
  return { start: unquoted(start), end: reachesTheEnd ? word.length : unquoted(end), kind };
}
