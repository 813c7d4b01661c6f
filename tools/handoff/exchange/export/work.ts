// The state of the sender's repository and, if asked, the work that only it has.

import fs from 'node:fs';
import path from 'node:path';
import { workingBranch } from '../../../git/branch.ts';
import { headCommit } from '../../../git/head.ts';
import { firstCommitBefore } from '../../../git/identity.ts';
import { emptyTree } from '../../../git/objects.ts';
import { filesInConflict, operationsUnderWay } from '../../../git/operation.ts';
import type { Repository } from '../../../git/repository.ts';
import { bundleUnpushed, findUnpushed, unpushedObjects } from '../../../git/transfer/unpushed.ts';
import type { AddEntry } from '../../../lib/archive/write-archive.ts';
import { unlessMissing } from '../../../lib/errors/errors.ts';
import { type ByteSource, bufferSource } from '../../../lib/files/byte-source.ts';
import { isScratchName } from '../../../lib/files/scratch.ts';
import { redact } from '../../../lib/redaction/redact.ts';
import { isSecretFile } from '../../../lib/redaction/secret-files.ts';
import { hashOf } from '../../build/checkpoint.ts';
import { describeUnderWay } from '../../continuation/under-way.ts';
import type { Payload } from '../../payload.ts';
import type { Receipt } from '../../store/manifest.ts';
import { BUNDLE, type ExportedChanges, type ExportedRepository, PATCH } from '../export-format.ts';
import { screenBlobs } from './screen-blobs.ts';
import { type ExportOptions, folderFromTop } from './subject.ts';
import { readUncommitted } from './uncommitted.ts';

export interface Work {
  readonly repository: ExportedRepository;
  readonly changes: ExportedChanges | null;
  /** Files with a secret in one of the bundled commits. A commit cannot go without them. */
  readonly committedSecrets: readonly string[];
  /** Whether the repository holds work that no remote has. */
  readonly hasLocalWork: boolean;
}

export function addWork(add: AddEntry, repository: Repository, payload: Payload, options: ExportOptions): Work {
  const { withChanges, warn } = options;
  const head = headCommit(repository);
  const selection = { includes: selectionOf(repository, payload, options), wantsPatch: withChanges };
  const { files, carried, leftOut, patch } = readUncommitted(repository, head ?? emptyTree(repository), selection);
  const { count: commits, bases } = head ? findUnpushed(repository) : { count: 0, bases: [] };
  const branch = workingBranch(repository);
  const roots = head ? [firstCommitBefore(repository, head)] : [];
  const state = {
    repository: { branch: branch === undefined ? null : redact(branch), head: head ?? null, roots, files },
    hasLocalWork: commits + files.length > 0,
  };
  if (!withChanges) return { ...state, changes: null, committedSecrets: [] };

  const underWay = describeUnderWay(operationsUnderWay(repository), filesInConflict(repository).length);
  if (underWay.length > 0) warn(`${underWay.join(' ')} Only the files travel, as they are now.`);
  const changes = {
    commits,
    bases: commits === 0 && head ? [head] : bases,
    bundle: commits > 0 ? addWithReceipt(add, BUNDLE, bundleUnpushed(repository)) : null,
    files: carried.length,
    patch: patch ? addWithReceipt(add, PATCH, bufferSource(PATCH, patch)) : null,
    leftOut,
  };
  return { ...state, changes, committedSecrets: commits > 0 ? findCommittedSecrets(repository) : [] };
}

/** Without the changes, nothing is said of a file that the session did not change. */
function selectionOf(repository: Repository, payload: Payload, options: ExportOptions): (file: string) => boolean {
  const { withChanges, output } = options;
  if (withChanges) {
    const written =
      output &&
      path.join(unlessMissing(() => fs.realpathSync.native(path.dirname(output))) ?? '', path.basename(output));
    return (file) => path.join(repository.top, file) !== written && !isScratchName(path.basename(file));
  }
  const folder = folderFromTop(repository);
  const changed = new Set(payload.filesChanged.map((edit) => path.posix.join(folder, edit.path)));
  return (file) => changed.has(file);
}

function addWithReceipt(add: AddEntry, name: string, content: ByteSource): Receipt {
  try {
    add(name, content);
    return { bytes: content.size, sha256: hashOf(content).digest('hex') };
  } finally {
    content.close();
  }
}

function findCommittedSecrets(repository: Repository): string[] {
  const objects = unpushedObjects(repository);
  const faults = screenBlobs(
    repository,
    objects.map(({ id }) => id),
  );
  const secret = objects.filter((object) => isSecretFile(object.path) || faults.get(object.id) === 'secret');
  return [...new Set(secret.map((object) => redact(object.path)))];
}
