// What a command may ask of Handoff Kit itself. This is code, not policy, so that no policy file can leave it out.
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { UNKNOWN } from './expand.ts';

const OWN_PROGRAM =
  /(?:^|[\\/])(handoff|handoff-runtime|runtime-engine|handoff-kit)(?:@[\w.]+|\.(?:[cm]?[jt]s|cmd|ps1|exe))?$/i;
const AUTHORIZE_IN_CODE = /(?:handoff-runtime|runtime-engine(?:\.\w+)?)\W{1,8}authorize\b/;
const LAUNCHERS = /^(?:node|nodejs|tsx|bun|deno|pnpm|yarn)$/;

export type OwnCommand =
  | { readonly type: 'forbidden'; readonly why: string }
  | { readonly type: 'other-policy' }
  /** Help, or a verb of the runtime, which judges its own targets. `runs` is the command that it would run. */
  | { readonly type: 'runtime'; readonly runs: readonly Word[] };

const AUTHORIZES: OwnCommand = { type: 'forbidden', why: 'only a person may authorize, in a terminal of their own' };

export function readOwnCommand(program: string, { words }: SimpleCommand): OwnCommand | undefined {
  const candidates = LAUNCHERS.test(program) ? words : words.slice(0, 1);
  const start = candidates.findIndex(({ text }) => OWN_PROGRAM.test(text));
  const name = OWN_PROGRAM.exec(words[start]?.text ?? '')?.[1]?.toLowerCase();
  if (name === undefined) return undefined;
  const dashes = words.findIndex(({ text }, index) => index > start && text === '--');
  const args = words.slice(start + 1, dashes < 0 ? undefined : dashes).map(({ text }) => text);
  if (args.includes('--help') || args.includes('-h')) return { type: 'runtime', runs: [] };
  const [verb = '', ...rest] = args.filter((arg) => arg !== '--json');

  if (name === 'handoff-kit') return verb === 'remove' ? { type: 'forbidden', why: 'it removes this hook' } : undefined;
  if (name === 'handoff') {
    const changesPolicy = verb === 'config' && rest[0] !== 'get' && (rest.includes('policy') || rest[0] === 'trust');
    return changesPolicy ? { type: 'forbidden', why: 'only a person may change what is trusted' } : undefined;
  }
  if (verb === 'authorize' || verb.includes(UNKNOWN)) return AUTHORIZES;
  const executes = ['run', 'job', 'resume'].includes(verb);
  if (executes && rest.some((arg) => /^--policy(?:=|$)/.test(arg))) return { type: 'other-policy' };
  return { type: 'runtime', runs: executes && dashes >= 0 ? words.slice(dashes + 1) : [] };
}

/** For a program that may run its arguments: `authorize` under another name, or from inline code. */
export function readDisguisedAuthorize({ words, redirects }: SimpleCommand, isCode: boolean): OwnCommand | undefined {
  const texts = words.map(({ text }) => text);
  const hasItsWords = texts.includes('authorize') && texts.some((text) => text.startsWith('--risk'));
  const code = isCode ? [...texts, fedText(redirects)?.text ?? ''] : [];
  return hasItsWords || code.some((text) => AUTHORIZE_IN_CODE.test(text)) ? AUTHORIZES : undefined;
}
