// What the agent had in hand: the files that it read, what it searched for, and the commands that worked.
import path from 'node:path';
import type { CheckedLine } from '../checks/judge-line.ts';
import type { Usage } from '../payload.ts';
import type { LineStep } from '../shell/line.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import { type EndedCommand, waysOfWorking } from '../work/ways-of-working.ts';

const MAX_TRACKED = 400;
const MAX_PATTERN_LENGTH = 100;
/** In the ranking, each repeated use moves an entry forward by this many places. */
const PLACES_PER_USE = 4;
const MAX_COUNTED_USES = 5;
/** They show the pull request and the CI run of the work. More would crowd out how the project is run. */
const MAX_FORGE_COMMANDS = 3;
const ASKS_THE_FORGE = /(?:^|&& |; )(?:gh|glab) /;
/** A glob, or what the harness keeps for itself: its skills and plugins, and output that it saved. */
const NO_FILE_OF_THE_WORK = /[*$]|^[/~].*\/(?:SKILL\.md$|tool-results\/|plugins\/cache\/)/;

/** The least recently used first. */
export type Uses = Map<string, Usage>;

export interface WorkingSet {
  readonly reads: Uses;
  readonly searches: Uses;
  /** Checks and commands are keyed by program and verb, each with its latest use. */
  readonly checks: Uses;
  readonly commands: Uses;
  /** Each file that a command removed, with that command's turn. */
  readonly deletions: Uses;
}

export function noWorkingSet(): WorkingSet {
  return { reads: new Map(), searches: new Map(), checks: new Map(), commands: new Map(), deletions: new Map() };
}

export function noteRead({ reads }: WorkingSet, file: string, seq: number): void {
  if (!isScratch(file) && !NO_FILE_OF_THE_WORK.test(file)) use(reads, file, file, seq);
}

/** Only a search for names says what the agent was tracing. */
export function noteSearch({ searches }: WorkingSet, pattern: string, seq: number): void {
  if (pattern.length <= MAX_PATTERN_LENGTH && /[a-z][A-Z_]/.test(pattern)) use(searches, pattern, pattern, seq);
}

/** For a line that did not fail as a whole. */
export function noteCommand(set: WorkingSet, line: CheckedLine, ended: EndedCommand, seq: number): void {
  for (const step of line.steps) noteFilesOf(set, step, seq);
  for (const { action, command, isCheck } of waysOfWorking(line, ended)) {
    use(isCheck ? set.checks : set.commands, action, command, seq);
  }
}

/** The most useful first: those used lately, and those used often. */
export function byUse(uses: Uses): Usage[] {
  return [...uses.values()]
    .map((usage, place) => ({ usage, rank: place + PLACES_PER_USE * Math.min(usage.times, MAX_COUNTED_USES) }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ usage }) => usage);
}

/** A file tool lists folders too, and those are known by the files that were read in them. */
export function filesRead({ reads }: WorkingSet): Usage[] {
  const folders = new Set(
    [...reads.keys()].flatMap((file) => [path.posix.dirname(file), path.posix.dirname(path.posix.dirname(file))]),
  );
  return byUse(reads).filter(({ text }) => text !== '.' && !folders.has(text));
}

/** Checks and other commands by turns, so that neither crowds the other out. A line with several of them counts once. */
export function commandsThatWorked({ checks, commands }: WorkingSet): Usage[] {
  const others = byUse(commands);
  const surplus = others.filter(({ text }) => ASKS_THE_FORGE.test(text)).slice(MAX_FORGE_COMMANDS);
  const lists = [byUse(checks), others.filter((usage) => !surplus.includes(usage))];
  const ranked = lists.flatMap((list) => list.map((usage, place) => ({ usage, place })));
  const inTurns = ranked.sort((one, other) => one.place - other.place).map(({ usage }) => usage);
  return inTurns.filter(({ text }, index) => inTurns.findIndex((usage) => usage.text === text) === index);
}

function noteFilesOf(set: WorkingSet, { words, shows, writes, removes }: LineStep, seq: number): void {
  for (const { file, isSearched } of shows) if (!isSearched && writes.length === 0) noteRead(set, file, seq);
  for (const file of writes) set.deletions.delete(file);
  for (const file of removes) use(set.deletions, file, file, seq);
  if (/^(?:rg|grep)$/.test(words[0] ?? '') && shows.length > 0) {
    noteSearch(set, words.slice(1).find((word) => !/^-|^\d+$/.test(word)) ?? '', seq);
  }
}

function use(uses: Uses, key: string, text: string, seq: number): void {
  const times = (uses.get(key)?.times ?? 0) + 1;
  uses.delete(key);
  uses.set(key, { seq, text, times });
  if (uses.size > MAX_TRACKED) uses.delete(uses.keys().next().value ?? '');
}
