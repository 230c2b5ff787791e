// Counts a section's text as it is typed, and tells the server where the cursor is. The server's count is the one
// that is checked: this follows response/handed_in.py, and differs only where a sentence is followed by extra spaces.
export default function ({ data, parentElement, setStateValue }) {
  const line = parentElement.querySelector("span");
  const box = () => document.querySelector(".st-key-section-text textarea");
  const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) || []).join("-");
  const number = (value) => value.toLocaleString("en");

  function draw() {
    const paragraphs = (box()?.value ?? "")
      .replace(/ ?\[evidence:[^[\]\n]{1,200}\]/gi, "")
      .replace(/\[fact: ?([^[\]\n]{1,200})\]/gi, (mark, name) => data.facts[slug(name)] ?? mark)
      .split("\n").map((paragraph) => paragraph.trim()).filter(Boolean);
    const lines = paragraphs.reduce((sum, text) => sum + Math.ceil([...text].length / data.line) + 0.5, 0);
    const used = {
      words: paragraphs.join(" ").split(/\s+/).filter(Boolean).length,
      characters: [...paragraphs.join("\n")].length,
      pages: Math.ceil((10 * lines) / data.page) / 10,
    };
    const over = data.limits.some((limit) => used[limit.unit] > limit.most);
    const counts = data.limits.map(({ unit, most }) =>
      `${unit === "pages" ? "about " : ""}${number(used[unit])} of ${number(most)} ${unit}`);
    line.textContent = (counts.join(", ") || `${number(used.words)} words`) + (over ? ": over the limit" : "");
    line.style.color = over ? "#c8463d" : "#556270";
  }

  function left(event) {
    if (event.target === box()) setStateValue("cursor", [...box().value.slice(0, box().selectionEnd)].length);
  }

  // The server can change the text too, which fires no event.
  const timer = setInterval(draw, 300);
  document.addEventListener("focusout", left);
  draw();
  return () => {
    clearInterval(timer);
    document.removeEventListener("focusout", left);
  };
}
