import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  context: /Prompt is too long|reached its context window limit|Autocompact is thrashing/,
  quota:
    /You['’]ve hit your .{0,40}limit|(?:You['’]re|Your org is) out of (?:extra )?usage|(?:usage|hour|[Ww]eekly|Session) limit reached|seat type doesn['’]t include/,
  throttled: /temporarily limiting requests/,
  overloaded: /Repeated 529|is experiencing high load/,
  // "resets Feb 16, 11am (Europe/Berlin)". Early releases gave "usage limit reached|" and epoch seconds.
  beforeReset: /\bresets (?=[A-Z\d])|limit reached\|/,
};
