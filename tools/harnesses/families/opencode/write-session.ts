import type { Surroundings } from '../../../lib/places/user-folders.ts';
import type { NativeSession } from '../../contract/program.ts';
import type { Brand } from './brand.ts';
import { defaultModel } from './default-model.ts';
import { exportDocument } from './export-document.ts';
import { importSession } from './import-session.ts';
import { runCommand } from './run-command.ts';

export function writeSession(
  brand: Brand,
  session: NativeSession,
  surroundings: Surroundings,
): { readonly sessionId: string } {
  const there = { ...surroundings, cwd: session.cwd };
  const model = session.model ?? defaultModel(brand, runCommand(brand, ['debug', 'config'], there).stdout, there);
  return importSession(brand, ['import'], exportDocument({ ...session, model }, brand.defaultAgent), there);
}
