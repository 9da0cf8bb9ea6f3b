import { phrase } from '#phrases';
import { Phrase } from '#protocol';
import { ConsultResult } from './schemas.js';

export function consultFooter({ usage, lossy }: ConsultResult): Phrase[] {
  const cached = usage.cacheRead;
  const input = usage.input + usage.cacheWrite + cached;
  return [
    ...(lossy ? [phrase('consult-lossy')] : []),
    phrase('consult-cost', { input, cached, output: usage.output }),
  ];
}
