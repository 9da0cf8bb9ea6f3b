export function hasChinese(text: string): boolean {
  return /\p{Script=Han}/u.test(text);
}

/** Code in the text is ignored. `other` is any language that replies cannot be set to. */
export function languageOfProse(text: string): 'en' | 'zh' | 'other' | undefined {
  const prose = text.replace(/```[^]*?```|`[^`\n]*`/g, '');
  const count = (pattern: RegExp): number => prose.match(pattern)?.length ?? 0;
  const [han, latin] = [count(/\p{Script=Han}/gu), count(/[A-Za-z]+/g)];
  if (count(/(?![\p{Script=Han}\p{Script=Latin}])\p{L}/gu) > (han + latin) / 3) return 'other';
  return han > 0 && han >= latin / 2 ? 'zh' : latin >= 3 ? 'en' : undefined;
}
