// The user's words that mean little alone.

export const SHORT_LENGTH = 60;
const MAX_POINTING_LENGTH = 120;
const MAX_ASSENT_LENGTH = 300;

const GOES_ON =
  'continue|continua|go on|go ahead|carry on|keep going|proceed|resume|try again|retry|again|next|weiter|继续|繼續|続けて|계속';
const FILLER =
  "ok(?:ay)?|k|yes|yeah|yep|y|sure|alright|right|good|great|cool|nice|perfect|please|pls|sorry|thanks|thank you|now|then|and|just|let['’]?s|you can|it|working|where you left off";
const NUDGE = new RegExp(String.raw`^(?:(?:${GOES_ON}|${FILLER})(?:[\s,.!。]+|$))+$`, 'i');

const YES_OR_NO =
  'y(?:es|eah|ea|ep|up)?|sure|no(?:pe)?|nah|agreed?|correct|exactly|fair|sounds good|lgtm|approved?|both|neither|go (?:ahead|on|for|with)|continue|proceed|ja|oui|s[ií]m?|nein|да|нет';
const HESITATION = 'ok(?:ay)?|sorry|hmm+|ah';
const ASSENT = new RegExp(
  String.raw`^\W*(?:(?:${HESITATION})\W+)?(?:${YES_OR_NO})(?![\p{L}\w'’])|^(?:好|是|对|對|可以|はい|네)`,
  'iu',
);

const WAYS_TO_POINT = [
  '(?:do|try|fix|address|implement|apply|add|make|use|remove|resolve) (?:it|that|this|them|those|these|both|all|so|the (?:same|rest|fix(?:es)?|changes?))',
  '(?:all|both|each|any) of (?:them|those|these)',
  String.raw`the (?:first|second|third|last|former|latter|other)(?: one| two| option|\W*$)`,
  'your (?:suggestion|proposal|plan|recommendation)s?',
  'as (?:you )?(?:suggested|proposed)',
];
const POINTS_BACK = new RegExp(String.raw`\b(?:${WAYS_TO_POINT.join('|')})\b`, 'i');

/** "done", "session resumed", "ok, I restarted it, go on". */
const REPORTS_BACK =
  /^(?:[\w'’]+,? ){0,2}(?:done|resumed|restarted|reloaded|installed|logged in)(?: it| now)?(?:[,.!]|$)/i;

/** Words such as "continue" and "ok, go on", which ask for nothing new. */
export function isNudge(text: string): boolean {
  return text.length <= SHORT_LENGTH && NUDGE.test(text.trim());
}

/** Whether a request can only be understood together with what came before it. */
export function leansOnWhatCameBefore(text: string): boolean {
  const assents = text.length <= MAX_ASSENT_LENGTH && ASSENT.test(text);
  return assents || isNudge(text) || pointsBack(text) || reportsBack(text);
}

/** Words such as "fix them". A longer message, or a long question, says for itself what it means. */
export function pointsBack(text: string): boolean {
  return text.length <= (text.includes('?') ? SHORT_LENGTH : MAX_POINTING_LENGTH) && POINTS_BACK.test(text);
}

/** Whether the user only says that they did what the agent had left to them. */
export function reportsBack(text: string): boolean {
  return text.length <= SHORT_LENGTH && REPORTS_BACK.test(text.trim());
}
