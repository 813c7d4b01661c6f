import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  quota: /ClinePass limit|Daily free model limit reached|free limit reached on model/i,
};
