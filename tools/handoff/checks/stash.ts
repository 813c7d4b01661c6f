// A pass with the work stashed says nothing of the work, so the failures that it settled come back with the work.
import type { LineStep } from '../shell/line.ts';
import type { Standings } from './standings.ts';

const PUTS_AWAY = /^(?:|push|save|-.*)$/;
const BRINGS_BACK = /^(?:pop|apply)$/;

export function usesTheStash({ words: [program, subcommand] }: LineStep): boolean {
  return program === 'git' && subcommand === 'stash';
}

export function followStash(standings: Standings, { words: [, , verb = ''] }: LineStep): void {
  const { byCheck, beforeStash = [] } = standings;
  if (PUTS_AWAY.test(verb)) {
    standings.beforeStash = new Map([...byCheck].filter(([, { run }]) => run.result === 'failed'));
  } else if (BRINGS_BACK.test(verb)) {
    for (const [key, failure] of beforeStash) {
      if (byCheck.get(key)?.run.result === 'failed') continue;
      if (!byCheck.has(key)) standings.settled--;
      byCheck.set(key, failure);
    }
    standings.beforeStash = undefined;
  }
}
