import { translator } from '../../core/translation.js';

export const t = translator({
  changes: ['Changes', '改动'],
});
