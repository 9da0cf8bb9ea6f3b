const DIGITS = '零一二三四五六七八九';
/** A weekday is matched too, so that 周三十点 is Wednesday at ten and not thirty o'clock. */
const NUMERAL = /(?:周|星期)[一二三四五六日天]|[零一二两三四五六七八九十]+/g;

/** It writes the Chinese numbers below a hundred in figures, and leaves any other as it is. */
export function inFigures(text: string): string {
  return text.replace(NUMERAL, (written) => {
    const [whole, tens = '一', ten, ones = '零'] =
      /^(?:([二三四五六七八九])?(十)|零)?([零一二三四五六七八九])?$/.exec(
        written.replace(/^两$/, '二'),
      ) ?? [];
    if (!whole) return written;
    const figure = DIGITS.indexOf(ones);
    if (ten) return `${DIGITS.indexOf(tens)}${figure}`;
    return whole.length > 1 ? `0${figure}` : String(figure);
  });
}
