import { PIECES } from '#protocol';
import { parserWithin } from './socket-options.js';

function decoderWithin(limit: number) {
  const decoder = new (parserWithin(limit).Decoder)();
  const heard: unknown[] = [];
  decoder.on('decoded', ({ data }) => heard.push(data));
  return { decoder, heard };
}

it('refuses pieces that add up to more than the limit', () => {
  const { decoder } = decoderWithin(10);
  decoder.add(`${PIECES.more}2["abc`);
  expect(() => decoder.add(`${PIECES.more}defghi`)).toThrow('too large');
});

it('forgets half a message when its connection ends', () => {
  const { decoder, heard } = decoderWithin(10);
  decoder.add(`${PIECES.more}2["lost`);
  decoder.destroy();
  decoder.add(`${PIECES.more}2["wh`);
  decoder.add(`${PIECES.last}ole"]`);
  expect(heard).toEqual([['whole']]);
});
