/**
 * The folder in `dist/` where Node keeps what it has compiled. Whoever can write a cache can run code as the hooks, so
 * it lies beside the code and under the same guard. Node's own choice is the temp folder, which anyone can write.
 */
export const COMPILE_CACHE = 'compile-cache';
