// A front end that drives a harness wraps its own instructions around what the person typed.
import type { Turn } from '../../transcript/turn.ts';
import { withoutOuterBlocks } from './tagged-blocks.ts';

/** Conductor's, in both spellings. */
const INSTRUCTION_TAGS = ['system_instruction', 'system-instruction'];
/** Maestro's, for a typed request and for a playbook. A harness's command line may have put it all in quotes. */
const PREAMBLES = [
  { opening: /^"?# Maestro System Context\n/, lastLines: '\n# User Request\n' },
  { opening: /^"?# Context\n\nYour name is .{1,100}, a Maestro-managed AI agent/, lastLines: '\n## Tasks\n' },
];

/** The person's words as a prompt, and then as context any envelope that they came in. */
export function promptTurns(whole: string): Turn[] {
  const text = withoutEnvelope(whole);
  if (text === whole) return [{ kind: 'prompt', text }];
  const start = whole.lastIndexOf(text);
  const envelope: Turn = { kind: 'context', text: whole.slice(0, start) + whole.slice(start + text.length) };
  return text === '' ? [envelope] : [{ kind: 'prompt', text }, envelope];
}

function withoutEnvelope(whole: string): string {
  const preamble = PREAMBLES.find(({ opening, lastLines }) => opening.test(whole) && whole.includes(lastLines));
  if (preamble) {
    const request = whole.slice(whole.indexOf(preamble.lastLines) + preamble.lastLines.length).trim();
    return whole.startsWith('"') ? request.replace(/"$/, '').trimEnd() : request;
  }
  if (!whole.includes('</system')) return whole;
  const withoutBlocks = (text: string): string => INSTRUCTION_TAGS.reduce(withoutOuterBlocks, text);
  // Twice, as the two spellings come in either order.
  const rest = withoutBlocks(withoutBlocks(whole.trim()));
  return rest === whole.trim() ? whole : rest;
}
