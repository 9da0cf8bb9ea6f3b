import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

export interface RuleUse {
  readonly code: string;
  readonly rule: string;
  readonly count: number;
}

/** Uses are counted from the actions themselves, so a count survives a restart and the rule's end. */
@Injectable()
export class RuleUses {
  constructor(private readonly database: Database) {}

  inTurn(session: string, turn: string): RuleUse[] {
    return this.database.all(
      `SELECT grant ->> 'code' AS code, steps ->> '$[0].action.byRule.rule' AS rule, count(*) AS count
       FROM actions JOIN proposals ON proposals.id = proposal_id
       WHERE session = ? AND kind = 'answer' AND actions.state = 'done'
         AND steps ->> '$[0].action.byRule.turn' = ?
       GROUP BY 1, 2 ORDER BY min(seq)`,
      session,
      turn,
    );
  }
}
