// These are the schemas that intents of any feature may give.
export { AuditRecord, HostInfo, Invitation, PersonInfo, TokenInfo } from './access.js';
export { HostAgents } from './agents.js';
export { ChatLine, ConversationInfo, ReplyPart } from './chat.js';
export { Health } from './health.js';
export { MessagePage, MessageSlice, TurnEnding } from './message.js';
export { Proposal } from './proposal.js';
export { WorkerRequest } from './request.js';
export { PaneScreen } from './screen.js';
export { Session } from './session.js';
