// Credentials in URLs and connection strings.
import type { Rule } from '../rule.ts';
import { patternRule } from './pattern-rule.ts';
import { QUOTE, WORD_START } from './syntax.ts';

const USER = String.raw`[^\s:/?#["'\\]{0,200}`;
/** A password may hold a slash, but then it is no port, no drive's path, and no path to `/@scope`. */
const PASSWORD = String.raw`(?!\d{1,5}[/?#])([^\s/"'\\]{1,400}|(?!port\/)\w[^\s@"'\\]{0,100}[^\s/@"'\\])(?=@[\w[$/{])`;
/** In HTML and in Go's JSON, `&` is escaped. */
const PARAMETER_START = String.raw`(?<=[?&]|&amp;|\\u0026)`;
/** Up to the next semicolon, unless it is in ODBC's braces. Braces around one word are a template's. */
const FIELD_VALUE = String.raw`\{?((?<=\{)(?![\w.]*\})[^}"\\\n]{1,200}(?=\})|(?<!\{)\w[\w ]{1,100}(?=;\w[\w ]{0,30}=)|(?<!\{)[^\s{;"'\x60\\][^\s;"'\x60\\]{0,200})`;
const WORDS = /^[A-Z]?[a-z.-]{1,18}$/;

export const ADDRESS_RULES: readonly Rule[] = [
  patternRule({ kind: 'password', clues: ['://', ':\\/'], pattern: String.raw`:(?:\/\/|\\\/\\\/)${USER}:${PASSWORD}` }),
  // A token in the user's place.
  patternRule({ kind: 'token', clues: ['://'], pattern: String.raw`:\/\/(\w{20,200})(?::(?:x-oauth-basic)?)?@` }),
  patternRule({
    kind: 'token',
    clues: ['sig=', 'signature=', 'x-amz', 'x-goog'],
    pattern: String.raw`${PARAMETER_START}(?:sig|signature|x-(?:amz|goog)-signature)=([\w%+/=~-]{16,})`,
    unless: WORDS,
  }),
  // A function's key, a login's one-time code, and an application's id that is its key.
  patternRule({
    kind: 'token',
    clues: ['code=', 'appid='],
    pattern: String.raw`${PARAMETER_START}(?:code|appid)=(?=[\w%-]{0,30}\d)([\w%+/=-]{32,})`,
  }),
  // A signature without the address before it. Only its length tells it from code.
  patternRule({ kind: 'token', clues: ['sig='], pattern: String.raw`${WORD_START}sig=([a-z\d%+/]{32,}=*)(?![\w(])` }),
  // `Uid=sa;Pwd=…;`, where even a word that looks like a variable is the password.
  patternRule({
    kind: 'password',
    clues: ['pwd=', 'password='],
    pattern: String.raw`(?<=[^\s;];|\w=[\w.\\,-]{1,100}; )(?:pwd|password)=(?!\/)${FIELD_VALUE}`,
  }),
  // Go's MySQL driver: `app:…@tcp(db:3306)/shop`.
  patternRule({
    kind: 'password',
    clues: ['tcp', 'unix'],
    pattern: String.raw`(?=(?:tcp|unix)\()(?<=[\w}]:([^\s:"'\x60\\]{1,200})@)`,
  }),
  patternRule({
    kind: 'password',
    clues: ['oracle'],
    pattern: String.raw`oracle:(?:thin|oci8?):[\w$#]{1,100}\/([^\s@"'\\]{1,200})@`,
  }),
  // An address without its scheme, where the name says that it is one.
  patternRule({
    kind: 'password',
    clues: ['proxy', 'dsn'],
    pattern: String.raw`(?:proxy|dsn)(?:${QUOTE})?(?: ?[=:] ?| )(?:${QUOTE})?[\w.-]{1,100}:(?!\/)${PASSWORD}`,
  }),
];
