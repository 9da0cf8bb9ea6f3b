import hljs from 'highlight.js/lib/common';
import MarkdownIt from 'markdown-it';

/** Highlighting a huge block would freeze the page for longer than its colours are worth. */
const HIGHLIGHT_CHARS = 20_000;

// The text is a worker's, and so hostile. HTML stays text, and an image is only a link to one.
const markdown = new MarkdownIt({
  html: false,
  breaks: true,
  highlight: (code, language) =>
    code.length <= HIGHLIGHT_CHARS && hljs.getLanguage(language)
      ? hljs.highlight(code, { language, ignoreIllegals: true }).value
      : '',
}).disable('image');

markdown.validateLink = (url) => /^https?:\/\//i.test(url);
markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
  tokens[index]!.attrSet('target', '_blank');
  tokens[index]!.attrSet('rel', 'noopener noreferrer nofollow');
  return renderer.renderToken(tokens, index, options);
};

export function renderMarkdown(text: string): string {
  return markdown.render(text);
}
