import { truncateSync } from 'node:fs';
import Libsql from 'libsql';
import { isDamage } from './is-damage.js';

/**
 * Takes a lock that the system releases when the process ends, however it ends. Gives the function
 * that releases it sooner, or nothing if another process holds it.
 */
export function lockFile(path: string): (() => void) | undefined {
  const connection = new Libsql(path);
  try {
    connection.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => void connection.close();
  } catch (error) {
    connection.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    if (!isDamage(error)) throw error;
    // Nobody holds it, and its content means nothing.
    truncateSync(path);
    return lockFile(path);
  }
}
