export const COMMAND_LINE_PHRASES = {
  'command-failed': ['{cause}', '命令失败：{cause}'],
  'nobody-confirmed': [
    'Nothing was done, as nobody answered. Run `agentmesh confirm {code}`, or pass --yes.',
    '无人确认，因此未执行。请运行 `agentmesh confirm {code}`，或加上 --yes。',
  ],
  'folder-missing': [
    'There is no folder {path}. Make it, or choose another place.',
    '没有文件夹 {path}。请先创建，或换一个位置。',
  ],
  'option-among-words': [
    'An option stands among the words of the text, so nothing was done. Put the text in quotes, or give the options first, then -- and the text.',
    '文本中夹有选项，因此未执行。请给文本加引号，或先写选项，再写 -- 和文本。',
  ],
  'option-or-text': [
    'If it is part of the text, put the whole text in quotes, or after -- if it starts with a dash.',
    '如果它是文本的一部分，请给整段文本加引号；以短横线开头的文本请写在 -- 之后。',
  ],
  'stdin-too-long': [
    'Standard input has more than 64 KB, which is the limit. Shorten it, as with `tail`, or put it in a file on the host and name the file.',
    '标准输入超过 64 KB 的上限。请缩短（例如用 `tail`），或存成主机上的文件，再告知文件路径。',
  ],
  'stdin-not-utf8': [
    'Standard input is not UTF-8, and would arrive garbled. Convert it, as with `iconv -c -f GBK -t UTF-8`.',
    '标准输入不是 UTF-8 编码，送达后会是乱码。请先转换，例如用 `iconv -c -f GBK -t UTF-8`。',
  ],
  'stdin-unclear': [
    'Standard input has data that may be meant for the calling script, so nothing was done. Add --stdin to send it after the text, or </dev/null to leave it out.',
    '标准输入中的数据可能属于调用方脚本，因此未执行。加 --stdin 可把它附在文本之后，加 </dev/null 则不附带。',
  ],
  'stdin-shared': [
    "Standard input is the calling script's, and is left unread. --stdin sends it after the text.",
    '标准输入属于调用方脚本，未被读取。加 --stdin 可把它附在文本之后。',
  ],
  'stdin-silent': [
    'Standard input is open but silent, and is left out. --stdin waits for it.',
    '标准输入已打开但没有内容，因此未附带。加 --stdin 可等待它。',
  ],
  'stdin-awaited': [
    'Waiting for standard input to end. </dev/null leaves it out.',
    '正在等待标准输入结束。加 </dev/null 则不附带。',
  ],
} as const;
