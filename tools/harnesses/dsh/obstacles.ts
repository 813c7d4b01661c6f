import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  context: /\bCONTEXT_WINDOW_EXCEEDED\b/,
  quota: /\bQUOTA:/,
  throttled: /\bRATE_LIMIT:/,
};
