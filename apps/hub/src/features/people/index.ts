import type { Feature } from '../../core/feature.js';
import { PeopleService } from './people.service.js';

export const peopleFeature: Feature = { providers: [PeopleService] };
