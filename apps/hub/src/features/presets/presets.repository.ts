import { Injectable } from '@nestjs/common';
import { Preset } from '#features/presets';
import { Database, type Value } from '#sqlite';

@Injectable()
export class PresetRecords {
  constructor(private readonly database: Database) {}

  all(): Preset[] {
    return this.select('ORDER BY name');
  }

  find(name: string): Preset | undefined {
    return this.select('WHERE name = ?', name)[0];
  }

  authorIdOf(name: string): number | undefined {
    return this.database.get<{ id?: number }>(
      'SELECT author_id AS id FROM presets WHERE name = ?',
      name,
    )?.id;
  }

  insert(preset: Preset, authorId: number): void {
    this.database.run(
      'INSERT INTO presets VALUES (?, ?, ?)',
      preset.name,
      JSON.stringify(preset),
      authorId,
    );
  }

  remove(name: string): void {
    this.database.run('DELETE FROM presets WHERE name = ?', name);
  }

  private select(clause: string, ...values: Value[]): Preset[] {
    return this.database
      .all<{ preset: string }>(`SELECT preset FROM presets ${clause}`, ...values)
      .map(({ preset }) => JSON.parse(preset) as Preset);
  }
}
