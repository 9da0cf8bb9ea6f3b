import type { ConsoleFeature } from '../../core/feature.js';
import { proposals as openProposals } from '../../core/state/fleet.js';
import ConfirmDialog from './ConfirmDialog.vue';

export const proposals: ConsoleFeature = {
  dialog: ConfirmDialog,
  attention: () => openProposals.value.filter(({ state }) => state === 'pending').length,
};
