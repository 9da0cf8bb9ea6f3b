import { Choice } from './request.js';

/** Only exact parsing or a button produces one of these, never a model. */
export type Decision = ProposalDecision | RequestDecision;

export interface ProposalDecision {
  kind: 'confirm' | 'cancel';
  code?: string;
}

export interface RequestDecision {
  kind: 'approve' | 'always' | 'deny' | 'answer';
  /** An approval may have a row of the last list here, or nothing for the only request shown. */
  code?: string;
  /** These requests are approved too. */
  others?: string[];
  /** The reason for a denial, or the answer: `2`, `1,3` or words, with `;` between questions. */
  text?: string;
  /** The answer as data, in place of `text`. */
  choices?: Choice[];
}
