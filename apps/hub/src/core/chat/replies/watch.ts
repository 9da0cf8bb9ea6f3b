import type { Reply } from './reply.js';

export const watchReply: Reply<'watch'> = ({ voice, caller }, { all, owned, named }, { on }) => {
  const scopes = [
    ...(all ? [voice.say('scope-all')] : []),
    ...(owned ? [voice.say('scope-owned')] : []),
    ...named,
  ];
  if (scopes.length === 0) return voice.say('watching-nothing');
  const watching = voice.say('watching', { scopes: scopes.join(', ') });
  return on && caller.chat?.platform ? `${watching}\n${voice.say('watch-warning')}` : watching;
};

export const muteReply: Reply<'mute'> = ({ voice }, { all, owned, named }, { ms }) => {
  if (!all && !owned && named.length === 0) return voice.say('watching-nothing');
  return ms > 0 ? voice.say('muted', { time: voice.duration(ms) }) : voice.say('unmuted');
};
