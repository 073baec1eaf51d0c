/** Bad input, or a file that cannot be had. The message names the place and the fix. */
export class KinetypeError extends Error {
  /** @override */
  name = 'KinetypeError';
}
