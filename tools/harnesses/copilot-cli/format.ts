import { asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { restaterOf } from '../reading/tool-follower.ts';
import { CopilotFollower, newFollowerState } from './follower.ts';
import { glance } from './glance.ts';
import { obstacles } from './obstacles.ts';
import { CopilotReader, type ReaderState } from './reader.ts';

const OWN_EVENT_TYPE = /^(?:session\.(?:start|resume)|(?:user|assistant)\.message|tool\.execution_(?:start|complete))$/;

export const format: TranscriptFormat = {
  name: 'copilot-cli',
  obstacles,
  recognises: ({ type, data }: JsonObject) => OWN_EVENT_TYPE.test(asString(type) ?? '') && isObject(data),
  glance,
  createReader: (conversation, named, saved) =>
    new CopilotReader(conversation, named, saved as ReaderState | undefined),
  createRestater: (info) => restaterOf(new CopilotFollower(newFollowerState(), { isRestating: true }), info),
};
