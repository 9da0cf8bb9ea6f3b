import { Home, HostSettings, matchOf, pathsIn, type HostReading } from '#config';
import { Refusal } from '#phrases';
import { voice } from '../../core/output.js';
import { ok, refused, type Finding } from './finding.js';

/** Reports whether the policy in force is the file's, and what each entry of `host.exclude` matches. */
export function checkPolicy(): Finding[] {
  let reading: HostReading;
  try {
    reading = new HostSettings(new Home()).read();
  } catch {
    // The check of the settings names the cause.
    return [];
  }
  const { settings, problems } = reading;
  const entries = settings.exclude.flatMap(pathsIn).map((entry): Finding => {
    const match = matchOf(entry);
    if (match.key === 'exclude-matches') return ok('host.exclude', voice.tell(match));
    const finding = refused('host.exclude', Refusal.from(match));
    // A project that was deleted still has transcripts to exclude.
    return match.key === 'exclude-misspelt'
      ? finding
      : ({ ...finding, state: 'absent' } as Finding);
  });
  if (problems.length === 0) return entries;
  return [refused('policy', new Error(voice.tell(...problems))), ...entries];
}
