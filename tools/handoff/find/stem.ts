// English word forms, by cutting endings only. A stem is therefore always the start of its word.

const MIN_STEM_LENGTH = 3;
/** Each is tried once, in this order. */
const ENDINGS = [
  /(?<![siu])s$/,
  /(?<=[aeiouy].*)(?:ing|ed)$/,
  /(?<=.{4})(?:ation|ator|ion|er)$/,
  /(?<=.{4})ment$/,
  // What the bare word has and its longer forms lack, or the reverse: cache, retry, retri(ed), migrat(ing), stopp(ed).
  /(?:ie|[eiy])$/,
  /(?<=.{4})at$/,
  /(?<=(.))\1$/,
];

/** `retry`, `retries`, `retried` and `retrying` give one stem. It takes a word in lower case, and leaves a number whole. */
export function stemOf(word: string): string {
  return /\d/.test(word) ? word : ENDINGS.reduce(cutUnlessTooShort, word);
}

function cutUnlessTooShort(word: string, ending: RegExp): string {
  const cut = word.replace(ending, '');
  return cut.length < MIN_STEM_LENGTH ? word : cut;
}
