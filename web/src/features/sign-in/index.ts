import type { ConsoleFeature } from '../../core/feature.js';
import { me } from '../../core/hub/identity.js';
import { toastError } from '../../core/state/toasts.js';
import AccountButtons from './AccountButtons.vue';
import { loadIdentity } from './sign-in.js';
import SignInView from './SignInView.vue';

export const signIn: ConsoleFeature = {
  pages: [{ path: '/sign-in', name: 'sign-in', component: SignInView }],
  guard: async ({ name, fullPath }) => {
    if (name === 'sign-in' || me.value || (await loadIdentity().catch(toastError))) return true;
    return { name: 'sign-in', query: fullPath === '/' ? {} : { next: fullPath } };
  },
  footer: AccountButtons,
};
