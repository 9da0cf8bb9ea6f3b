// This is loaded on demand, since the rules that mask a digest are a quarter of what a command would load.
import { describeDigest, getDigest } from '#features/digest';
import { connect } from '../../core/hub.js';
import type { JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';

export async function showDigest(minutes: number | undefined, options: JsonOption): Promise<void> {
  const digest = await connect().call(getDigest, { minutes });
  await show(options, digest, () => describeDigest(voice, digest));
}
