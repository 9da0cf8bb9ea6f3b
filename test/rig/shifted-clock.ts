import { renameSync } from 'node:fs';
import { Account } from './account.js';

/** Lets a test set the wall clock of the Node processes that an account starts from now on. */
export function shiftableClock(account: Account): (offsetMs: number) => void {
  const offsetFile = account.write('clock/offset', '0');
  const preload = account.write(
    'clock/shift.cjs',
    `const { readFileSync } = require('node:fs');
     const Real = Date;
     const now = () => Real.now() + Number(readFileSync(${JSON.stringify(offsetFile)}, 'utf8'));
     globalThis.Date = new Proxy(Real, {
       construct: (_, args, target) => Reflect.construct(Real, args.length > 0 ? args : [now()], target),
       get: (_, name) => (name === 'now' ? now : Real[name]),
     });`,
  );
  account.env.NODE_OPTIONS = `--require ${preload}`;
  return (offsetMs) => renameSync(account.write('clock/next', String(offsetMs)), offsetFile);
}
