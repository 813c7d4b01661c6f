// What kept a model from answering, going by an error's code or message. The wordings here are those of the providers'
// APIs, which every harness passes on. What a harness says in its own words is in its own folder.
import type { Ending } from './turn.ts';

/** `quota` is used up for hours or days. `throttled` and `overloaded` pass. `context` is a conversation that is too long. */
export type Obstacle = 'quota' | 'throttled' | 'overloaded' | 'context';

/** A harness's own words for each. They are tried first, in this order. */
export interface ObstacleWordings {
  readonly context?: RegExp;
  readonly quota?: RegExp;
  readonly throttled?: RegExp;
  readonly overloaded?: RegExp;
  /** Matches the words just before the time at which a limit is lifted, or before the time until then. */
  readonly beforeReset?: RegExp;
}

const OWN_ORDER = ['context', 'quota', 'throttled', 'overloaded'] as const;

/** The first that matches decides. A used-up quota comes with a 429 too, so the plainer words come later. */
const PROVIDERS: readonly (readonly [Obstacle, RegExp])[] = [
  ['throttled', /(?:tokens|requests) per min|per.?minute|\b[RT]PM\b/i],
  ['quota', /usage.?limit|(?:hit|reached) your (?!rate|context).{0,20}limit|out of .{0,12}(?:usage|credits)/i],
  ['quota', /(?<!disk )quota.?(?:exceeded|exhausted)|exceeded your current (?:token )?quota|per.?day\b/i],
  ['quota', /credit balance|insufficient.?(?:quota|credits|balance|funds)|payment required/i],
  ['throttled', /\b429\b(?<!\.[cm]?[jt]s:(?:\d+:)?429)|rate.?limit|too many requests|resource.?exhausted/i],
  ['context', /(?:prompt|input) (?:is )?too long|context.?(?:length|window|limit).?(?:exceeded|reached|is full)/i],
  ['context', /exceeds? the (?:\w+ )?context|maximum (?:context|prompt) length|input token count.{0,40}exceeds/i],
  ['quota', /(?<!token )limit reached/i],
  ['throttled', /(?<!disk )quota/i],
  ['overloaded', /overloaded|service unavailable|(?:error|status|code)\W{0,3}(?:503|529)\b/i],
];

export function obstacleIn(description: string, own: ObstacleWordings = {}): Obstacle | undefined {
  return (
    OWN_ORDER.find((obstacle) => own[obstacle]?.test(description)) ??
    PROVIDERS.find(([, wording]) => wording.test(description))?.[0]
  );
}

/** Whether an API error is a usage or rate limit. */
export function endingOfError(description: string, own?: ObstacleWordings): Ending {
  const obstacle = obstacleIn(description, own);
  return obstacle === 'quota' || obstacle === 'throttled' ? 'rate_limit' : 'error';
}
