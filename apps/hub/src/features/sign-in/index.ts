import type { Feature } from '../../core/feature.js';
import { BrowserTokens } from './browser-tokens.service.js';
import { SignInService } from './sign-in.service.js';

export const signInFeature: Feature = { providers: [BrowserTokens, SignInService] };
