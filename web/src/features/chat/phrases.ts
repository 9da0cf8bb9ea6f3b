import { translator } from '../../core/translation.js';

export const t = translator({
  messenger: ['Messenger', '对话'],
  conversation: ['Conversation', '对话'],
  'this-console': ['This console', '本控制台'],
  current: ['Current', '当前'],
  'chat-hint': [
    'The same chat as in your IM. Try “list” or “help”.',
    '和 IM 里是同一个对话。试试“列出”或“帮助”。',
  ],
  'message-hint': ['A command, or just say it', '输入命令，或直接说'],
});
