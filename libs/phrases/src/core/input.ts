export const INPUT_PHRASES = {
  'names-nothing': [
    '"{value}" names nothing. Give a name or an id.',
    '“{value}”不指向任何对象。请给出名字或 ID。',
  ],
  'input-too-deep': [
    'The JSON is nested more than {levels} levels deep. Send only the documented fields.',
    'JSON 嵌套超过 {levels} 层。请只发送文档中列出的字段。',
    400,
  ],
  'input-invalid': ['{cause}.', '输入有误：{cause}。', 400],
  'value-too-long': [
    '`{name}` can have at most {limit} characters.',
    '`{name}` 最多 {limit} 个字符。',
    400,
  ],
  'body-too-large': [
    'The request is too large. The limit for one text is 64 KB.',
    '请求过大。单条文本的上限是 64 KB。',
    413,
  ],
  unexpected: [
    'Something unexpected went wrong: {cause}. The log may say more.',
    '发生意外错误：{cause}。详情请查看日志。',
    500,
  ],
} as const;
