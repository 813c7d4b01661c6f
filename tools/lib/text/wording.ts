/** `1 file`, `1,200 files`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? singular : plural}`;
}

/** Written out because `toLocaleString` loads locale data, which costs more than most verbs do. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `just now`, `5m ago`, `3h ago`, `12d ago`. */
export function age(isoTime: string, now: number = Date.now()): string {
  const minutes = Math.floor((now - Date.parse(isoTime)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / (24 * 60))}d ago`;
}

/** A command line that can be pasted into this system's usual shell. */
export function commandLine(words: readonly string[], platform: NodeJS.Platform = process.platform): string {
  const quote = (word: string): string =>
    platform === 'win32' ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote(word))).join(' ');
}
