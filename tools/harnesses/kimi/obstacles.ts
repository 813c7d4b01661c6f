import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  context: /context\.overflow/,
  quota: /exceeded_current_quota_error|check your account balance|recharge your account|please recharge|in arrears/i,
};
