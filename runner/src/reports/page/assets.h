// The styles and the script of every page.
#pragma once

namespace gtest_mr::internal {

inline constexpr const char* kPageStyle = R"css(
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #101318); --card: light-dark(#fff, #191d24);
  --well: light-dark(#f3f4f7, #11151b); --edge: light-dark(#d9dde3, #323945);
  --ink: light-dark(#1b2028, #e3e7ed); --faint: light-dark(#59626f, #9ba5b3);
  --bad: light-dark(#b3202c, #ff8f8f); --good: light-dark(#17692f, #6fd58b);
  --doubtful: light-dark(#7d5700, #e6bd5c); --plot: light-dark(#2563c9, #6ea8ff);
  --left: light-dark(#ffd9a0, #6e4408); --right: light-dark(#b9dcff, #174b86);
}
:root.flipped { color-scheme: dark; }
@media (prefers-color-scheme: dark) { :root.flipped { color-scheme: light; } }
@supports not (color: light-dark(red, red)) {
  :root {
    --page: Canvas; --card: Canvas; --well: #8882; --edge: #8886; --ink: CanvasText; --faint: #888;
    --bad: #d33; --good: #293; --doubtful: #a70; --plot: #37d; --left: #f906; --right: #39f6;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 70rem; margin: 0 auto; padding: 0 1rem 2rem; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
header { display: grid; grid-template-columns: 1fr auto; align-items: center; gap: 0 1rem; padding-top: 1.2rem; }
header p { grid-column: 1 / -1; margin: .2rem 0 0; color: var(--faint); }
h1 { margin: 0; font-size: 1.4rem; }
h1 .badge { min-width: 0; font-size: .9rem; vertical-align: .2em; padding: .15em .6em; }
h2 { margin: 1rem 0 .35rem; font-size: .9rem; }
p, ul { margin: .35rem 0; }
ul { padding-left: 1.2rem; }
small, output { color: var(--faint); font-size: .82rem; }
.bad { color: var(--bad); }
.good { color: var(--good); }
.doubtful { color: var(--doubtful); }

nav {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center;
  gap: .4rem; padding: .7rem 0; background: var(--page);
}
input, button {
  padding: .4rem .7rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--card);
  color: inherit; font: inherit;
}
input { flex: 1 1 16rem; min-width: 0; font-size: 1rem; }
button { cursor: pointer; white-space: nowrap; }
button[aria-pressed=true] { border-color: currentColor; box-shadow: inset 0 0 0 1px; }

details {
  margin-bottom: .3rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--card);
}
details[open] { margin-bottom: .8rem; }
summary {
  display: grid; grid-template-columns: auto auto 1fr auto; align-items: baseline; gap: 0 .6rem;
  padding: .45rem .8rem; cursor: pointer; outline-offset: -2px;
}
summary::-webkit-details-marker { display: none; }
summary::before { content: "\25B8"; width: .6em; color: var(--faint); }
[open] > summary::before { content: "\25BE"; }
[open] > summary .title { font-weight: 600; }
.badge {
  display: inline-block; min-width: 7em; padding: .05em .4em; border: 1px solid; border-radius: 4px;
  font-size: .72rem; letter-spacing: .04em; text-align: center; text-transform: uppercase;
}
.badge.bad { border-color: var(--bad); background: var(--bad); color: var(--card); }
.body { padding: .3rem .8rem .8rem; border-top: 1px solid var(--edge); }
.columns { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 0 2rem; }

pre {
  max-height: 24rem; margin: .35rem 0; padding: .5rem .6rem; overflow-y: auto; border-radius: 4px;
  background: var(--well); font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap;
}
.command pre { user-select: all; word-break: break-all; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0; font-weight: inherit; text-align: left; vertical-align: top; }
.pair { margin-top: .5rem; table-layout: fixed; }
.pair th { padding-bottom: .1rem; font-weight: 600; }
.pair tr > :first-child { padding-right: .3rem; --mark: var(--left); }
.pair tr > :last-child { padding-left: .3rem; --mark: var(--right); }
.pair pre { margin-top: 0; }
mark { border-radius: 2px; background: var(--mark); color: inherit; }
.facts { table-layout: fixed; }
.facts th { width: 6rem; padding: .7rem .5rem 0 0; color: var(--faint); }

.shares :is(th, td) { padding: .1rem 0; vertical-align: middle; }
.shares th { width: 34%; padding-right: .5rem; }
.shares td:nth-child(n+3) {
  width: 1%; padding-left: .7rem; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap;
}
.shares td:last-child { color: var(--faint); }
meter { display: block; width: 100%; height: 1.3rem; background: none; }
meter::-webkit-meter-bar { border: 0; border-radius: 2px; background: var(--edge); }
meter::-webkit-meter-optimum-value { background: var(--plot); }
meter::-moz-meter-bar { background: var(--plot); }
header + .panel { margin-top: .8rem; }
.map { overflow-x: auto; }
.map table { width: auto; font-size: .75rem; line-height: 1.15; }
.map :is(th, td) { padding: .1rem; border: 1px solid var(--edge); vertical-align: bottom; }
.map th { white-space: nowrap; }
.map td { text-align: center; }
.map thead span { writing-mode: vertical-rl; rotate: 180deg; }
.map abbr { font-weight: 700; text-decoration: none; }
svg { display: block; width: 100%; max-width: 28rem; }
svg text { fill: var(--faint); }
svg .rule { stroke: var(--edge); }
svg .line { stroke: var(--plot); stroke-width: 1.5; stroke-linejoin: round; }
svg .area { fill: var(--plot); opacity: .15; }

@media (max-width: 36rem) {
  body { padding: 0 .5rem 1rem; }
  nav { position: static; }
  h1 { font-size: 1.1rem; }
  input { flex-basis: 100%; }
  button { padding: .4rem .55rem; font-size: .85rem; }
  summary { grid-template-columns: auto auto 1fr; row-gap: .2rem; }
  summary small { text-align: right; }
  summary .title { grid-area: 2 / 1 / 3 / -1; font-size: .9rem; }
  pre { font-size: 12px; }
}
)css";

inline constexpr const char* kPageScript = R"js(
"use strict";
const byId = (id) => document.getElementById(id);
const entries = [...document.querySelectorAll("main > details")];
const buttons = [...document.querySelectorAll("button[data-verdict]")];
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
let texts;

function filter() {
  texts ??= entries.map((entry) => entry.textContent.toLowerCase());
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const verdicts = buttons.filter(isPressed).map((button) => button.dataset.verdict);
  let shown = 0;
  entries.forEach((entry, at) => {
    const wanted = (verdicts.length === 0 || verdicts.includes(entry.dataset.verdict)) &&
                   words.every((word) => texts[at].includes(word));
    if (entry.hidden === wanted) entry.hidden = !wanted;
    if (wanted) ++shown;
  });
  byId("shown").value = shown === entries.length
      ? "" : `${shown.toLocaleString("en")} of ${entries.length.toLocaleString("en")} shown`;
}

byId("filter").addEventListener("input", filter);
for (const button of buttons) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isPressed(button));
    filter();
  });
}
byId("theme").addEventListener("click", () => document.documentElement.classList.toggle("flipped"));
byId("tools").hidden = byId("theme").hidden = false;
)js";

}  // namespace gtest_mr::internal
