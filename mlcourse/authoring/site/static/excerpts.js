// Sphinx cuts its search excerpts from a page's source, where formulae are still TeX.

addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const htmlToText = Search.htmlToText;
  const plain = (_, inline) => (inline && !/[\\_^]/.test(inline) ? inline : "…");
  Search.htmlToText = (...page) => htmlToText(...page)?.replace(/\\\((.*?)\\\)|\\\[.*?\\\]/gs, plain);
});

// A page opened from disk may not fetch the others, so it lists their titles alone.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
