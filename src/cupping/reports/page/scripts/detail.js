// The chosen method: its summary, facts, findings, advice and source.

const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

function summaryOf(row) {
  if (!row.summary) return [];
  const origin =
    row.confidence === null
      ? "From its doc comment."
      : `${row.documented ? "Its doc comment has no sentence." : "No doc comment."} ` +
        `The ${row.source === "llm" ? "language model" : "model"} wrote this, ` +
        `with confidence ${row.confidence.toFixed(2)}.` +
        (row.llm_fault ? ` The language model's sentence is not used, since ${row.llm_fault}.` : "");
  return [element("p", { class: "summary" }, row.summary), element("p", { class: "aside" }, origin)];
}

function factsOf(row) {
  const facts = row.facts.map((fact) => element("li", {}, ...withCode(fact)));
  return facts.length && element("ul", { class: "facts", "aria-label": "Facts from the code" }, ...facts);
}

function measuresOf(row) {
  const measures = [
    [row.lines, row.lines === 1 ? "line of code" : "lines of code"],
    [row.cognitive, "cognitive complexity"],
    [row.cyclomatic, "cyclomatic complexity"],
    [row.nesting, "nesting"],
  ].filter(([value]) => value !== null);
  const drawn = measures.map(([value, label]) => element("span", {}, element("b", {}, number(value)), ` ${label}`));
  return element("p", { class: "measures aside" }, ...drawn);
}

function findingsOf(row, source) {
  const finding = (each) => element("p", {}, badge(each, `${each.smell} · ${each.severity}`), ...withCode(each.message));
  const advice = ({ text, first_line: first }) =>
    element(
      "p",
      { class: "advice" },
      element("span", {}, ...withCode(text)),
      source && first && element("button", { onclick: () => revealLine(source, row, first), "aria-label": `Show line ${first}` }, "Show"),
    );
  const general = `No safe step was found here. \`cupping rule ${row.findings[0].smell}\` gives the usual remedies.`;
  return element(
    "div",
    { class: "findings" },
    ...row.findings.map(finding),
    element("h3", {}, "What to do"),
    ...row.advice.map(advice),
    !row.advice.length && element("p", { class: "aside" }, ...withCode(general)),
  );
}

function drawDetail(row) {
  const detail = byId("detail");
  detail.scrollTop = 0;
  if (!row) return detail.replaceChildren(element("p", { class: "aside" }, "No method to show."));
  const source = data.sources && element("div", { class: "source", tabindex: -1, role: "region", "aria-label": "Source" });
  const place = element("p", { class: "aside" }, `${files[row.file].path}:${row.line}`);
  const heading = element("div", {}, nameOf("h2", row, true), place, ...summaryOf(row), factsOf(row), measuresOf(row));
  detail.replaceChildren(...[heading, row.findings.length && findingsOf(row, source), source].filter(Boolean));
  if (source) drawSource(source, row);
}
