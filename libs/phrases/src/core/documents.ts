export const DOCUMENTS_PHRASES = {
  'document-too-large': [
    '{path} is not a file of at most {mb} MB, so it was left alone. Check what it holds.',
    '{path} 不是 {mb} MB 以内的普通文件，因此未作改动。请检查其内容。',
  ],
  'document-line-not-utf8': [
    '{path} is not UTF-8 at line {line}, so it was left alone. Retype that line or save the file as UTF-8, and try again.',
    '{path} 第 {line} 行不是 UTF-8 编码，因此未作改动。请重新输入该行或将文件另存为 UTF-8，然后重试。',
  ],
  'document-invalid': [
    '{path} does not parse at line {line}, so it was left alone. Fix it and try again.',
    '{path} 的第 {line} 行无法解析，因此未作改动。请修正后重试。',
  ],
  'document-not-utf8': [
    '{path} is not UTF-8, so it was left alone. Save it as UTF-8 and try again.',
    '{path} 不是 UTF-8 编码，因此未作改动。请另存为 UTF-8 后重试。',
  ],
  'document-uneditable': [
    '{path} has that setting twice or in an unexpected form, so it was left alone. Edit it by hand.',
    '{path} 中该设置重复或形式异常，因此未作改动。请手动修改。',
  ],
} as const;
