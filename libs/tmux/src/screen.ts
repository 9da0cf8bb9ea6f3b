/** A span is a run of text with the two attributes that tell a placeholder from what somebody typed. */
export interface Span {
  readonly text: string;
  readonly dim: boolean;
  readonly inverse: boolean;
}

export interface Screen {
  /** This is the text as it was captured, with its colours. */
  readonly ansi: string;
  readonly rows: readonly (readonly Span[])[];
}

export const HYPERLINK = /\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
const STYLE = /\x1b\[([\d;:]*)m/;
/** The arguments of these colours would otherwise be read as attributes. */
const EXTENDED_COLOUR = /\b[345]8;(?:5;\d+|2;\d+;\d+;\d+)/g;

/** Parses `capture-pane -e`, in which an attribute lasts across rows until it is reset. */
export function parseScreen(ansi: string): Screen {
  let dim = false;
  let inverse = false;
  const restyle = (parameters: string): void => {
    for (const code of parameters.replace(EXTENDED_COLOUR, '39').split(';').map(Number)) {
      if (code === 0 || code === 2 || code === 22) dim = code === 2;
      if (code === 0 || code === 7 || code === 27) inverse = code === 7;
    }
  };
  const rows = ansi
    .replace(HYPERLINK, '')
    .split('\n')
    .map((row) =>
      row.split(STYLE).flatMap((part, index) => {
        if (index % 2 === 0) return part ? [{ text: part, dim, inverse }] : [];
        restyle(part);
        return [];
      }),
    );
  return { ansi, rows };
}

export function plainText(row: readonly Span[]): string {
  return row.map(({ text }) => text).join('');
}

export function screenText({ rows }: Screen): string {
  return rows
    .map((row) => plainText(row).trimEnd())
    .join('\n')
    .trimEnd();
}
