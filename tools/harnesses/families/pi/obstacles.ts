import type { ObstacleWordings } from '../../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  quota: /hit your ChatGPT usage limit|(?:Go|Free)UsageLimitError|out of budget/,
};
