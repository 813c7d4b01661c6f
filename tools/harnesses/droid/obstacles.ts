import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  quota: /usage quota is exhausted|Standard Usage limit reached|compute usage limit|model_usage_exhausted/,
  overloaded: /experiencing high demand/,
};
