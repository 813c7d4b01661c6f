// A lock is a folder. Each contender adds a file named after its process, then looks: alone, it holds the lock;
// otherwise it withdraws and tries again. A dead contender's file has a name of its own, so removing it races nobody.

import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../errors/best-effort.ts';
import { hasErrorCode, KitError, unlessMissing } from '../errors/errors.ts';
import { ownerOfMark, ownMark, type ProcessIdentity, processState } from '../process/identity.ts';
import { sleepSync } from '../process/sleep.ts';
import { oneLine } from '../text/printable.ts';
import { makePrivateFolder, PRIVATE_FILE } from './atomic-write.ts';
import { lockNotices } from './lock-notices.ts';
import { namesIn } from './names-in.ts';

const DEFAULT_WAIT_MS = 600_000;
const MAX_PAUSE_MS = 100;
/** A holder in another container or machine cannot be asked whether it lives, so it shows that by touching its file. */
const UNSEEN_HOLDER_EXPIRES_MS = 60_000;
const KEEP_ALIVE_EVERY_MS = 5_000;
const TRIES_AGAINST_A_TIE = 5;
const SILENT_WAIT_MS = 1_000;

/** Numbers the claims, so that two claims of one process exclude each other too. */
let claimsMade = 0;

export interface Lock {
  /** Synchronous work that may take a minute must call this now and then. Otherwise a timer does. */
  keepAlive(): void;
  release(): void;
}

/** Runs synchronous work under the lock, waiting for its turn. */
export function withLock<T>(folder: string, work: (lock: Lock) => T, waitMs: number = DEFAULT_WAIT_MS): T {
  const lock = tryLock(folder, Math.min(waitMs, SILENT_WAIT_MS)) ?? waitAloud(folder, waitMs);
  try {
    return work(lock);
  } finally {
    lock.release();
  }
}

/** `undefined` if a living process still holds it after `waitMs`. A dead process's lock is taken over. */
export function tryLock(folder: string, waitMs = 0): Lock | undefined {
  const claim = path.join(folder, `${ownMark()}_${++claimsMade}`);
  const deadline = Date.now() + waitMs;
  for (let attempt = 1; ; attempt++) {
    if (!livingRival(folder, claim) && addClaim(claim)) {
      if (!livingRival(folder, claim)) return hold(claim);
      fs.unlinkSync(claim);
    }
    if (attempt >= TRIES_AGAINST_A_TIE && Date.now() >= deadline) return undefined;
    sleepSync(Math.random() * Math.min(2 ** attempt, MAX_PAUSE_MS));
  }
}

function waitAloud(folder: string, waitMs: number): Lock {
  if (waitMs > SILENT_WAIT_MS) {
    lockNotices.inform?.(`Waiting for ${describeHolder(folder)}, which holds the lock ${folder}.`);
    const lock = tryLock(folder, waitMs - SILENT_WAIT_MS);
    if (lock) return lock;
  }
  throw new KitError('io', `Gave up: ${describeHolder(folder)} still holds ${folder} after ${waitMs / 1000} s.`);
}

/** `process 4242 (handoff build)`. */
function describeHolder(folder: string): string {
  const holder = livingRival(folder);
  if (!holder) return 'another process';
  const name = oneLine(unlessMissing(() => fs.readFileSync(holder.claim, 'utf8')) ?? '');
  const place = processState(holder.owner) === 'unknown' ? ' of another container or machine' : '';
  return `process ${holder.owner.pid}${name && ` (${name})`}${place}`;
}

function addClaim(claim: string): boolean {
  try {
    makePrivateFolder(path.dirname(claim));
    fs.closeSync(fs.openSync(claim, 'wx', PRIVATE_FILE));
    return true;
  } catch (error) {
    // The last holder removed the folder in between, and a rival may have made it again.
    if (hasErrorCode(error, 'ENOENT', 'EEXIST') && canBeFolder(path.dirname(claim))) return false;
    throw error;
  }
}

function canBeFolder(folder: string): boolean {
  return fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ?? fs.existsSync(path.dirname(folder));
}

function livingRival(folder: string, ownClaim?: string): { owner: ProcessIdentity; claim: string } | undefined {
  for (const name of namesIn(folder)) {
    const rival = path.join(folder, name);
    const owner = ownerOfMark(name);
    if (rival === ownClaim || !owner) continue;
    if (isAlive(owner, rival)) return { owner, claim: rival };
    fs.rmSync(rival, { force: true });
  }
  return undefined;
}

function isAlive(owner: ProcessIdentity, claim: string): boolean {
  const state = processState(owner);
  if (state !== 'unknown') return state === 'running';
  const touched = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - touched < UNSEEN_HOLDER_EXPIRES_MS;
}

function hold(claim: string): Lock {
  // The name only informs those who wait. On a full disk, `handoff remove` must still get its lock.
  bestEffort(() => fs.writeFileSync(claim, lockNotices.name ?? '', { flag: 'r+' }));
  let touched = Date.now();
  const touch = (): void => {
    touched = Date.now();
    unlessMissing(() => fs.utimesSync(claim, new Date(), new Date()));
  };
  const timer = setInterval(touch, KEEP_ALIVE_EVERY_MS).unref();
  return {
    keepAlive() {
      if (Date.now() - touched > KEEP_ALIVE_EVERY_MS) touch();
    },
    release() {
      clearInterval(timer);
      unlessMissing(() => fs.unlinkSync(claim));
      // This fails, and no harm is done, if the next contender is already in the folder.
      bestEffort(() => fs.rmdirSync(path.dirname(claim)));
    },
  };
}
