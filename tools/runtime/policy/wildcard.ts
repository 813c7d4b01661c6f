/** `*` is any text and `?` any one character. Not a regular expression, which a project's policy could make hang. */
export function matchesWildcard(text: string, pattern: string): boolean {
  let inPattern = 0;
  let lastStar = -1;
  let starReaches = 0;
  for (let inText = 0; inText < text.length; ) {
    if (pattern[inPattern] === '*') {
      lastStar = inPattern++;
      starReaches = inText;
    } else if (pattern[inPattern] === text[inText] || pattern[inPattern] === '?') {
      inPattern++;
      inText++;
    } else if (lastStar >= 0) {
      inPattern = lastStar + 1;
      inText = ++starReaches;
    } else {
      return false;
    }
  }
  while (pattern[inPattern] === '*') inPattern++;
  return inPattern === pattern.length;
}

export function matchesAny(text: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => matches(text, pattern));
}

/** As in `.gitignore`: `!` starts an exception, and the last pattern that matches counts. */
export function matchesList(text: string, patterns: readonly string[]): boolean {
  const last = patterns.findLast((pattern) => matches(text, pattern[0] === '!' ? pattern.slice(1) : pattern));
  return last !== undefined && last[0] !== '!';
}

function matches(text: string, pattern: string): boolean {
  return pattern.includes('*') ? matchesWildcard(text, pattern) : text === pattern;
}
