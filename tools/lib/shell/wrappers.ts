import { ENVIRONMENT_WRAPPERS } from './wrappers/environments.ts';
import { PACKAGE_WRAPPERS } from './wrappers/packages.ts';
import { PLACE_WRAPPERS } from './wrappers/places.ts';
import { SYSTEM_WRAPPERS } from './wrappers/system.ts';
import type { Wrappers } from './wrappers/wrapper-syntax.ts';

/** The programs that run another, by name. The checks and the permission engine both read this table. */
export const WRAPPERS: Wrappers = {
  ...SYSTEM_WRAPPERS,
  ...PACKAGE_WRAPPERS,
  ...ENVIRONMENT_WRAPPERS,
  ...PLACE_WRAPPERS,
};
