import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  context: /Session token limit exceeded/,
  quota:
    /Qwen OAuth (?:quota exceeded|free tier has been discontinued)|Quota exhausted: |free allocated quota exceeded/,
};
