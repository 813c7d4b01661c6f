// What a session printed of a file whose format, and no name in it, says where the secrets are.
import { endOf, matchAt, NONE, type Rule, type Secret } from '../rule.ts';
import { indentedLines } from './indented-lines.ts';
import { patternRule } from './pattern-rule.ts';
import { isPlaceholder } from './placeholders.ts';
import { BLANK, LINE_BREAK, LINE_END, QUOTE, WORD_START } from './syntax.ts';

const SPACE = `(?:${BLANK}|${LINE_BREAK}){1,40}`;
const WORD = String.raw`[^\s"'\x60\\]{1,200}`;
const PGPASS_FIELD = String.raw`(?:[A-Za-z_][\w.@-]{0,62}|\*)`;

const MAX_NETRC_ENTRY_LENGTH = 300;
const NETRC_ENTRY = String.raw`(?:machine${SPACE}${WORD}|default)${SPACE}login${SPACE}${WORD}|machine${SPACE}[\w-]{1,63}\.${WORD}`;
const NETRC_PASSWORD = patternRule({
  kind: 'password',
  clues: ['password'],
  pattern: `(?:(?<=(?:${NETRC_ENTRY})${SPACE})password|(?<=machine${SPACE}${WORD}${SPACE})password(?=${SPACE}${WORD}${SPACE}login))${SPACE}(${WORD})`,
});

const DATA = new RegExp(`${WORD_START}(?:stringData|data):(?=${LINE_BREAK})`, 'y');
/** `kubectl` prints the kind after the data, and people write it before. */
const KIND_AFTER = new RegExp(String.raw`${LINE_BREAK} {0,8}kind: (\w+)`, 'y');
const KIND = /kind: (\w+)/g;
const MAX_METADATA_LENGTH = 600;
const ENTRY_NAME = /^[\w.-]+: +(?:\\*["']|[|>][+-]?$)?/;

export const CREDENTIAL_FILE_RULES: readonly Rule[] = [
  { clues: ['password '], find: netrcPasswordAt },
  // The file in which AWS hands out a key has the secret right after the id.
  patternRule({
    kind: 'secret',
    clues: ['AKIA', 'ASIA'],
    pattern: String.raw`A[KS]IA[a-z\d]{16}(?:[,:\s]|${QUOTE}|\\{1,4}[nt]){1,12}([a-z\d+/]{40})(?![\w+/=])`,
  }),
  // .pgpass: host, port, database, user and password.
  patternRule({
    kind: 'password',
    clues: [':54', ':*:'],
    pattern: String.raw`(?<=[\w*])(?<!\.(?:go|[cm]?[jt]sx?|py|rs|rb|c|h|md|txt|log|json|ya?ml)):(?:\d{4,5}|\*):${PGPASS_FIELD}:${PGPASS_FIELD}:(${WORD})(?:${QUOTE}|${LINE_END})`,
  }),
  // redis.conf
  patternRule({
    kind: 'password',
    clues: ['requirepass', 'masterauth'],
    pattern: `(?:requirepass|masterauth)${BLANK}{1,20}(?:${QUOTE})?(${WORD})(?:${QUOTE}|${LINE_END}|(?= -))`,
  }),
  // PuTTY's key file
  patternRule({
    kind: 'private-key',
    clues: ['Private-Lines'],
    pattern: String.raw`Private-Lines: \d{1,3}${LINE_BREAK}([a-z\d+/=]{16,64}(?:${LINE_BREAK}[a-z\d+/=]{4,64}${LINE_END}){0,200})`,
  }),
  { clues: ['data:', 'stringData:'], find: kubernetesSecretAt },
];

/** In `.netrc` the word follows a machine or a login, with nothing but blanks between. */
function netrcPasswordAt(text: string, at: number): readonly Secret[] {
  const before = text.slice(Math.max(0, at - MAX_NETRC_ENTRY_LENGTH), at);
  return before.includes('machine') || before.includes('login') ? NETRC_PASSWORD.find(text, at) : NONE;
}

/** Every value of a Kubernetes Secret is a secret, whatever its name. */
function kubernetesSecretAt(text: string, at: number): readonly Secret[] {
  const data = matchAt(DATA, text, at);
  if (!data) return NONE;
  const lines = indentedLines(text, endOf(data));
  const kindBefore = [...text.slice(Math.max(0, at - MAX_METADATA_LENGTH), at).matchAll(KIND)].at(-1);
  const [, kind] = matchAt(KIND_AFTER, text, lines.at(-1)?.end ?? at) ?? kindBefore ?? [];
  if (kind !== 'Secret') return NONE;
  return lines.flatMap(({ start, content }) => {
    const [name = ''] = ENTRY_NAME.exec(content) ?? [];
    const value = content.slice(name.length).replace(/\\{0,4}["']$/, '');
    if (value === '' || value.startsWith('#') || isPlaceholder(value)) return [];
    return { start: start + name.length, end: start + name.length + value.length, kind: 'secret' };
  });
}
