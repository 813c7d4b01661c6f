// Tells a secret from the code, the prose and the paths that stand behind the same names.
import { isVariable } from './secret-names.ts';

const PATH =
  /^(?:~|\.{1,2}|[A-Za-z]:|\/(?:home|Users|root|etc|tmp|var|run|opt|usr|mnt|srv|app))(?:[\\/]|$)|^[\w./-]+\.(?:pem|key|pub|p12|json|ya?ml|txt|[cm]?[jt]sx?|py|sh|md)$/;
const ADDRESS = /^(?:https?:\/\/|urn:|arn:|op:\/\/)/;
const KEYWORD =
  /^(?:null|nil|none|undefined|true|false|yes|no|str|string|number|int|bool|boolean|bytes|text|varchar|any|unknown|required|optional|await|new|yield|async|function|typeof|lambda|[|>][+-]?)[?.:]?$/i;
/** What a sentence or a checklist has in the place of a value. */
const PROSE_WORD =
  /^(?:and|or|is|as|requires|takes|to|for|with|flag|option|argument|ok|done|todo|passed|failed|missing|implemented|(?:base|oauth|sha|utf|aes|argon|md|pbkdf|rsa|[ehr]s)-?\d+(?:id)?(?:-[a-z]+)?)[?.:]?$/i;
const TYPE = /^(?:[A-Z][a-z]+\d*)+(?:Array|Buffer|Bytes|Hash|Str|String|Type|P(?:rivate|ublic)Key)$/;
/** `password`, `newPassword`, `user_token` or `API_KEY`, but not `supersecret` or `MyPassword`. */
const SECRETS_VARIABLE =
  /^[A-Z]+_[A-Z_]+$|(?:^|_)(?:token|secret|key|password)$|(?:Token|Key)$|^(?:[a-z]\w*)?(?:Secret|Password)$/;
const EXPRESSION =
  /^(?:[[{(!&*]|[A-Za-z_$@:][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*(?:\?\.\[|[([<]|>=|!?$(?<=[.:>#][A-Za-z_$][\w$]*!?)))/;
const MESSAGE = /^[A-Z]|\b(?:invalid|required|missing|wrong|incorrect|expired|enter|must|is|not|your)\b/;

/** Short words in lower case, and perhaps a count: `core-tok`, `exchanged-1`. */
const PLAIN_WORDS = /^[a-z]{1,11}(?:[_ -][a-z]{1,11}){0,6}(?:[_-]\d\d?)?$/;
/** `app.recent.files`, `user:settings`, `__envelopeType`. */
const IDENTIFIER = /^[_$@]*[a-z]{2,}(?:[._:/-][a-z]{2,}|[A-Z][a-z]{2,}|Id|[._:-]v\d)+_*$/;
const SURE_CONSTANT = /(?:(?:API|ACCESS|AUTH|SIGNING|ENCRYPTION|MASTER)_?KEY|TOKEN|CREDENTIALS)$/;
/** The variable that holds it, or a value that says that it is none. */
const NAMES_A_KEY = /^(?:[A-Z]+_){1,5}(?:KEY|TOKEN)$|^(?:dummy|fake)(?:[_-][a-z]+)*$/;
/** A cache's key ends in a hash too. */
const LABELLED_HASH = /^(?:[\w.]{1,16}-){3,}[\da-f]{32,}(?:-|$)/;

export interface BareValue {
  readonly name: string;
  readonly link: string;
  readonly value: string;
  /** The next two characters on the line. */
  readonly following: string;
}

/** Whether what is given without quotes to a sure name is its value, and not code or a sentence. */
export function isBareLiteral({ name, link, value, following }: BareValue): boolean {
  const isShellAssignment = (link === '=' || link === ':-') && !/[a-z]/.test(name);
  if (KEYWORD.test(value) || value.startsWith('-')) return false;
  if (name.startsWith('-') && !/^[A-Z_]+$/.test(value) && /[^\w.]|\d/.test(value.slice(0, -1)))
    return !/^[[({<]/.test(value);
  if (isShellAssignment) return !/^[\w.]+[([]|^process\.env/.test(value);
  if (PROSE_WORD.test(value) || TYPE.test(value) || isExpression(value)) return false;
  const endsAnArgument = /^[,;)}\]]/.test(following);
  if (endsAnArgument && link !== '=' && SECRETS_VARIABLE.test(value)) return false;
  if (!/^[A-Za-z_$][\w$]*[.:!?]?$/.test(value) || looksLikeAPassword(value)) return true;
  // One plain word: a variable or a type in code, the start of a sentence in prose, the value in a settings file.
  if (link === '=' || link === ' ')
    return !(endsAnArgument && (value.length <= 3 || /token|secret|key|pass|pwd|_/i.test(value)));
  return !endsAnArgument && !/^ [^\s#]/.test(following) && !SECRETS_VARIABLE.test(value);
}

/** Says where a secret is kept. What is secret in an address is found by the rules for those. */
export function isPlace(value: string): boolean {
  return PATH.test(value) || ADDRESS.test(value);
}

/** The rest of a bold heading, or a colour. */
export function isMarkup(value: string): boolean {
  return /^[A-Za-z]+(?::\*\*|\*\*:?)$|^#[\da-f]{6}$/.test(value);
}

/** A number or a duration, as `PASSWORD_ROUNDS` has, or the line number behind a file's name. */
export function isSetting(value: string): boolean {
  return /^\d{1,7}(?:\.\d+)?[a-z]{0,4}(?:$|:)/.test(value);
}

/**
 * Whether the value is a made-up one from a test or an example, or the name of a storage key. This never applies to a
 * password or a shell variable, since people do choose plain words for those.
 */
export function isStandIn(name: string, link: string, value: string): boolean {
  if (!/(?:key|token|credentials)$/i.test(name)) return false;
  if (/^-|secret/i.test(name) || (link === '=' && isVariable(name))) return false;
  if (NAMES_A_KEY.test(value)) return true;
  if (isVariable(name)) return IDENTIFIER.test(value) && (value.includes('.') || !SURE_CONSTANT.test(name));
  // Only a server makes OAuth's tokens, and it does not make them of words.
  const isIssued = /(?:access|refresh|subject)_?token$/i.test(name);
  return PLAIN_WORDS.test(value) && (isIssued || /(?:^|[_-])(?:key|token)$|^secret$/.test(value));
}

/** `abc123.def456ghi` and `!Qaz2wsx` would parse as code too, but nobody names things so. */
export function isExpression(value: string): boolean {
  const isScrambled = /^[\w.]+$/.test(value) ? /\d[a-z]{1,4}\d/i.test(value) : /^[!*][A-Z][a-z]*\d\w*$/.test(value);
  return !isScrambled && EXPRESSION.test(value);
}

/** A type, a variable, or words joined as in a model's name. */
export function isCode(value: string): boolean {
  return (
    TYPE.test(value) ||
    SECRETS_VARIABLE.test(value) ||
    /^(?:(?:[a-z]+\d{0,3}|\d{1,4}[a-z]?)[._/-]){2,}[a-z]*\d{0,8}$/.test(value)
  );
}

/** A label or a message, as in `password: "Enter your password"`. */
export function isProse(value: string): boolean {
  return /\s/.test(value) && /password|token|secret|key/i.test(value) && MESSAGE.test(value);
}

/** `user:password` in base64, as Docker and npm keep it. */
export function isEncodedLogin(value: string): boolean {
  return /^[A-Za-z\d+/]{8,}=*$/.test(value) && /^[\w.@-]+:[ -~]+$/.test(Buffer.from(value, 'base64').toString());
}

export function looksLikeAPassword(value: string): boolean {
  return value.length >= 6 && /\d|[!@#$%^*+]./.test(value) && /[A-Za-z]/.test(value) && !PROSE_WORD.test(value);
}

export function looksRandom(value: string): boolean {
  const isUnpronounceable = /\d.*\d|[a-z]{16}|[A-Z]{16}/.test(value) || isLongCode(value);
  return value.length >= 12 && /^[\w.+/=~-]+$/.test(value) && isUnpronounceable && /[A-Za-z]/.test(value);
}

/** Longer than the words of a name, and than the pieces of a UUID. */
export function isLongCode(value: string): boolean {
  const runs = /^[\w.+/=~-]+$/.test(value) && !LABELLED_HASH.test(value) ? value.match(/[A-Za-z0-9+/]{20,}/g) : null;
  return runs?.some((run) => /\d\D*\d|(?:[A-Z]{2}[a-z].*){3}/.test(run.slice(0, 60)) && /[A-Za-z]/.test(run)) ?? false;
}
