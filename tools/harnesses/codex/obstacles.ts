import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  context: /ran out of room in the model['’]s context window/,
  quota: /hit your usage limit|workspace is out of credits|hit your spend cap|with your ChatGPT plan, upgrade/,
  overloaded: /model is at capacity|capacity is unavailable|experiencing high demand/,
  // In this machine's zone: "6:25 AM" on the same day, else "Feb 16th, 2027 6:25 AM".
  beforeReset: /try again at /i,
};
