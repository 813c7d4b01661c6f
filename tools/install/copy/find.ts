import { KitError } from '../../lib/errors/errors.ts';
import { foldersOf, type Scope } from '../scope.ts';
import { type InstallRecord, readRecord } from './record.ts';

export type Copy = { readonly folder: string } & (
  | { readonly record: InstallRecord; readonly fault?: undefined }
  | { readonly record?: undefined; readonly fault: KitError }
);

/** Each folder of the scope that holds an install record, readable or not. */
export function findCopies(scope: Scope): Copy[] {
  return foldersOf(scope).flatMap((folder): Copy[] => {
    try {
      const record = readRecord(folder);
      return record ? [{ folder, record }] : [];
    } catch (error) {
      if (error instanceof KitError) return [{ folder, fault: error }];
      throw error;
    }
  });
}
