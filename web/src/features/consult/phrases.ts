import { translator } from '../../core/translation.js';

export const t = translator({
  stop: ['Stop', '停止'],
  apply: ['Apply', '采纳'],
});
