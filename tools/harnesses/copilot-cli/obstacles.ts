import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  quota: /(?:session|weekly) rate limit|run out of your included AI credits|You have no quota/,
  throttled: /hit (?:a|the|your) rate limit/,
};
