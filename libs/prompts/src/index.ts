export { AS_TEXT, asTyped, attachmentsIn, PLAIN_PROMPT_RULES } from './prompt-rules.js';
