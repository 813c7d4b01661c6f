import type { ObstacleWordings } from '../../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  context: /too large to compact|ContextOverflowError/,
  quota: /[Uu]sage limit reached|(?:Go|Free)UsageLimitError|Free usage exceeded/,
};
