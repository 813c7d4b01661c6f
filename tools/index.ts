// The public library. Whatever is exported here is promised for good; docs/library.md describes each part.
export type { Payload } from './handoff/payload.ts';
export type { WorkerResult, WorkerResultOptions, WorkerStatus, WorkerUsage } from './handoff/result/worker-result.ts';
export { type ContinuationOptions, type ContinuationPrompt, makeContinuationPrompt } from './library/continuation.ts';
export { type EvidenceOptions, gatherReviewEvidence, type ReviewEvidence } from './library/evidence.ts';
export {
  type CapturedHandoff,
  type CaptureOptions,
  captureTranscript,
  loadHandoff,
  type StoredHandoff,
  type Verification,
  verifyHandoff,
} from './library/handoffs.ts';
export type { Options } from './library/options.ts';
export {
  evaluatePermission,
  type PermissionDecision,
  type PermissionOptions,
  type PermissionRequest,
} from './library/permission.ts';
export { buildHandoff } from './library/result.ts';
export { readTranscript, type Transcript, type Turn } from './library/transcript.ts';
