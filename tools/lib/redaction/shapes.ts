import { isPlaceholder, marker } from './marker.ts';
import type { Rule } from './screen.ts';

/** Not in the middle of a word, though it may follow an escaped newline, a colour code or a percent escape. */
const WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|\[[\d;]{0,12}m|%[0-9A-F]{2}))`;

/** Each kind of token: the fixed ways in which it opens, and what follows. */
const TOKEN_SHAPES: readonly (readonly [kind: string, openings: string, rest: RegExp])[] = [
  ['anthropic-key', 'sk-ant-', /[\w-]{16,}/],
  ['api-key', 'sk-proj- sk-svcacct- sk-admin- sk-or-v1-', /[\w-]{16,}/],
  [
    'api-key',
    'sk-',
    /(?:[a-z]{1,10}-){0,2}(?:(?=[\w-]{0,40}[A-Z\d])\w{20}|[A-Za-z\d]{20}|(?=[a-z]*\d)[a-z\d]{16})[\w-]*/,
  ],
  ['stripe-key', 'sk_live_ sk_test_ rk_live_ rk_test_ whsec_', /[A-Za-z0-9]{16,}/],
  ['github-token', 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', /\w{20,}/],
  ['gitlab-token', 'glpat- gldt- glrt-', /[\w-]{20,}/],
  ['slack-token', 'xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xapp-', /[\w-]{10,}/],
  ['slack-webhook', 'hooks.slack.com/', /services\/[\w/]{20,}/],
  ['aws-access-key', 'AKIA ASIA', /[A-Z0-9]{16}(?![A-Za-z0-9])/],
  ['google-key', 'AIza ya29. GOCSPX-', /[\w-]{24,}/],
  ['npm-token', 'npm_', /[A-Za-z0-9]{30,}/],
  ['pypi-token', 'pypi-Ag', /[\w-]{30,}/],
  ['sendgrid-key', 'SG.', /[\w-]{16,32}\.[\w-]{30,}/],
  ['api-key', 'hf_ gsk_ xai- pplx- shpat_ shpss_ shpca_ dop_v1_ doo_v1_ dor_v1_', /[A-Za-z0-9]{30,}/],
  ['api-key', 'lin_api_ ntn_ sbp_ r8_ glsa_ sntrys_ nvapi- tvly- dckr_pat_ hvs. ATATT', /(?=[\w-]{0,40}\d)[\w=-]{26,}/],
  ['private-key', 'AGE-SECRET-KEY-1', /[A-Z0-9]{50,}/],
  ['discord-webhook', 'discord.com/api/webhooks', /\/\d+\/[\w-]{30,}/],
  ['jwt', 'eyJ', /[\w-]{8,1000}\.[\w-]{8,8000}\.[\w-]{8,}/],
];

const TOKEN = new RegExp(
  TOKEN_SHAPES.map(
    ([, openings, rest]) => `((?:${openings.replaceAll('.', '\\.').replaceAll(' ', '|')})${rest.source})`,
  ).join('|'),
  'g',
);
const STARTS_A_WORD = new RegExp(WORD_START, 'y');

const PRIVATE_KEY_OPENING = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const PRIVATE_KEY_CLOSING = /^-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
/** What a key that was cut short consists of: long runs of base64 on lines that may be numbered, quoted or escaped. */
const UNCLOSED_KEY_BODY = /^(?:(?:\\[rn]|[^A-Za-z]){0,40}?[A-Za-z0-9+/=]{16,}){1,400}/;
const MAX_PRIVATE_KEY_LENGTH = 20_000;

/** A password may hold a slash, but then it is no port, no drive's path, and no path to `/@scope`. */
const URL_PASSWORD =
  /(:\/\/[^\s:/?#["'\\]{0,200}:)(?!\d{1,5}[/?#])([^\s/"'\\]{1,400}|(?!port\/)\w[^\s@"'\\]{0,100}[^\s/@"'\\])(?=@[\w[])/g;
/** A token in the user's place, and the signature of a link. */
const URL_CREDENTIAL = /(:\/\/(?=\w{20,200}@)|[?&](?:sig|signature|x-(?:amz|goog)-signature)=)([\w%+/=-]{20,})/gi;
const HEADER_CREDENTIAL =
  /\b(Bearer +|Authorization\\?["']?: *\\?["']?(?:(?:Basic|Token|Api-?Key|Bot) +|(?=[\w+/-]{0,20}\d)(?=[\w+/-]{20})))([\w.~+/-]{8,}=*)/gi;
const COOKIES = /\bCookie\\?["']?: *\\?["']?[^\n"'\\]{1,4000}/gi;
const COOKIE_VALUE = /(?<=[\w\]]=)[\w%.+/=:-]{20,}/g;
/** Programs that take a password under a name that does not say so. */
const PASSWORD_OPTIONS = [
  String.raw`curl\b[^\n|;]{0,300}? (?:-u|--user)[ =]\\?["']?[^\s:"']{1,100}:`,
  String.raw`(?:mysql(?:dump|admin)?|mariadb) (?:(?!&&)[^\n|;]){0,200}?(?<= )-p`,
  String.raw`(?:sshpass|(?:docker|podman) login(?:(?!&&)[^\n|;]){0,200}?) -p `,
  String.raw`redis-cli\b(?:(?!&&)[^\n|;]){0,200}? -a `,
  'IDENTIFIED BY (?=\\\\?[\'"])',
];
const PASSWORD_OPTION = new RegExp(
  String.raw`(\b(?:${PASSWORD_OPTIONS.join('|')})(?:\\?["'](?![,:}\]]))?)([^\s"'\\\x60]+)`,
  'g',
);

export const SHAPE_RULES: readonly Rule[] = [
  { clues: ['--B'], apply: redactPrivateKeys },
  {
    clues: TOKEN_SHAPES.flatMap(([, openings]) => openings.split(' ').map((opening) => opening.slice(-3))),
    apply: (text) => text.replace(TOKEN, markToken),
  },
  { clues: ['://'], apply: (text) => text.replace(URL_PASSWORD, markPassword).replace(URL_CREDENTIAL, markCredential) },
  {
    clues: ['url', 'ysq', 'iad', 'shp', 'ogi', 's-c', 'fie'],
    apply: (text) => text.replace(PASSWORD_OPTION, markPassword),
  },
  { clues: ['oki'], apply: (text) => text.replace(COOKIES, (header) => header.replace(COOKIE_VALUE, marker('token'))) },
  { clues: ['rer', 'riz'], apply: (text) => text.replace(HEADER_CREDENTIAL, markCredential) },
];

function markCredential(whole: string, scheme: string, value: string): string {
  const isAWord = /^[A-Z]?[a-z.-]+$|^[A-Z_]+$/.test(value) && value.length < 20;
  return isAWord ? whole : scheme + marker('token');
}

/** The replacer's arguments are the match, one group a shape, the offset and the whole text. */
function markToken(token: string, ...rest: unknown[]): string {
  const [offset, text] = rest.slice(TOKEN_SHAPES.length);
  const [kind = 'token'] = TOKEN_SHAPES[rest.indexOf(token)] ?? [];
  STARTS_A_WORD.lastIndex = Number(offset);
  return kind === 'anthropic-key' || STARTS_A_WORD.test(String(text)) ? marker(kind) : token;
}

function markPassword(whole: string, before: string, password: string): string {
  return isPlaceholder(password) ? whole : before + marker('password');
}

function redactPrivateKeys(text: string): string {
  let redacted = '';
  let copiedTo = 0;
  for (const { 0: opening, index } of text.matchAll(PRIVATE_KEY_OPENING)) {
    const bodyStart = index + opening.length;
    const length = index < copiedTo ? 0 : privateKeyLength(text.slice(bodyStart, bodyStart + MAX_PRIVATE_KEY_LENGTH));
    if (length === 0) continue;
    redacted += text.slice(copiedTo, index) + marker('private-key');
    copiedTo = bodyStart + length;
  }
  return redacted + text.slice(copiedTo);
}

function privateKeyLength(afterOpening: string): number {
  const nextDashes = afterOpening.search(/-----(?:BEGIN|END) /);
  const closing = nextDashes < 0 ? undefined : PRIVATE_KEY_CLOSING.exec(afterOpening.slice(nextDashes))?.[0];
  return closing ? nextDashes + closing.length : (UNCLOSED_KEY_BODY.exec(afterOpening)?.[0].length ?? 0);
}
