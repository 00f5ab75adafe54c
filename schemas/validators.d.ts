// The build compiles the schemas in this folder to the module `#validators`.
import type { ValidateFunction } from 'ajv';

export const rule: ValidateFunction;
export const config: ValidateFunction;
export const lock: ValidateFunction;
