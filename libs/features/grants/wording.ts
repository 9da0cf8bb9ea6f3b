import type { Voice } from '#phrases';
import type { GrantInfo } from './schemas.js';

export function describeGrants(voice: Voice, grants: GrantInfo[]): string {
  if (grants.length === 0) return voice.say('no-grants');
  const entries = grants.map(({ code, holder, hosts, label, allows, endsAt }) => {
    const end = endsAt && voice.say('grant-ends', { time: voice.duration(endsAt - Date.now()) });
    return [
      [`[${code}] ${holder}`, end].filter(Boolean).join(' · '),
      label ?? hosts.join(', '),
      voice.tell(allows),
    ].join('\n    ');
  });
  return `${entries.join('\n')}\n\n${voice.say('how-to-revoke')}`;
}
