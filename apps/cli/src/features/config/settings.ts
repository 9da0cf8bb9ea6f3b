import { callHostAgent } from '#client';
import {
  assertKnown,
  Home,
  HostSettings,
  listSettings,
  RESTRICTIONS,
  type HostReading,
} from '#config';
import { Refusal } from '#phrases';
import { describeChange, entriesAfter, type ListChange } from './exclude-list.js';
import { remark, voice } from '../../core/output.js';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';

const home = new Home();
const host = new HostSettings(home);
const { file } = host;

/** Every other setting applies as soon as the file is saved. */
const NEEDS_RESTART = /^(hub\.(listen|port|tls_|encrypted_by)|queue\.redis_url|im\.)/;

export function valueOf(key: string): unknown {
  assertKnown(key);
  return everything()[key] ?? null;
}

export function everything(): Record<string, unknown> {
  const written = file.read();
  const { settings, problems } = host.read();
  if (problems.length > 0) remark(voice.tell(...problems));
  return listSettings({ ...written, host: settings });
}

export function asLine([key, value]: [string, unknown]): string {
  return value === null ? `${key} is not set` : `${key} = ${JSON.stringify(value)}`;
}

export async function change(key: string, value: string | undefined): Promise<string> {
  if (key === 'host.exclude') return changeList('set', key, value === undefined ? [] : [value]);
  await assertNotBeneathWorker();
  if (value !== undefined) await file.set(key, value);
  else if (key === 'host.mode') await file.edit(key, RESTRICTIONS.mode);
  else if (key === 'host.grants') await file.edit(key, [...RESTRICTIONS.grants]);
  else await file.unset(key);
  await apply();
  const done = value === undefined ? `${key} is back to its default.` : `${key} is set.`;
  return NEEDS_RESTART.test(key) ? `${done} It applies at the next start.` : done;
}

export async function changeList(verb: ListChange, key: string, typed: string[]): Promise<string> {
  assertKnown(key);
  if (key !== 'host.exclude') throw new Refusal('setting-takes-one', { key });
  await assertNotBeneathWorker();
  const before = reading()?.settings.exclude ?? [];
  const after = await entriesAfter(verb, before, typed);
  await file.edit(key, after);
  await apply();
  return describeChange(before, after)
    .map((each) => voice.tell(each))
    .join('\n');
}

/** Says so if the file, though changed, is not what is in force. */
async function apply(): Promise<void> {
  const problems = reading()?.problems ?? [];
  await host.keep();
  await callHostAgent(home, { settingsChanged: true });
  if (problems.length > 0) remark(voice.tell(...problems));
}

/** A broken file must not stand in the way of the command that repairs it. */
function reading(): HostReading | undefined {
  try {
    return host.read();
  } catch {
    return undefined;
  }
}
