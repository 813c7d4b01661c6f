import type { ObstacleWordings } from '../../transcript/obstacle.ts';

export const obstacles: ObstacleWordings = {
  quota: /exhausted your daily quota|exhausted your capacity on this model|Usage limit reached for/,
  // A limit by the minute is called a quota too, but comes with a delay.
  throttled: /Please retry in \d|Suggested retry after/,
  overloaded: /experiencing high demand|MODEL_CAPACITY_EXHAUSTED|[Cc]apacity exceeded/,
};
