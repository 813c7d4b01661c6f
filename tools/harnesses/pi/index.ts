import type { Harness } from '../harness.ts';

export const pi: Harness = {
  name: 'pi',
  title: 'pi',
  aliases: [],
  command: 'pi',
};
