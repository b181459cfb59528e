// One system of the schedule.

/** @import { System } from "./protocol.d.ts" */

import { make, setText } from "./dom.js";
import { formatTime } from "./format.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @typedef {object} Step a system among the others
 * @property {System} system
 * @property {number} frames the most that a history holds
 * @property {number} total the microseconds of a frame's systems
 * @property {number | null} phaseTotal those of its phase's, if it is the first there
 */

/**
 * Its microseconds in an average frame.
 * @param {System} system
 */
export function meanOf({ micros }) {
  return micros.reduce((sum, time) => sum + time, 0) / Math.max(micros.length, 1);
}

export class SystemRow {
  #phaseName = make("span");
  #phaseTime = make("span", { className: "figure faint" });
  #phase = make("h3", {}, this.#phaseName, this.#phaseTime);
  #outcome = make("span", { className: "outcome" });
  #time = make("span", { className: "time figure" });
  #worst = make("span", { className: "worst figure faint" });
  #notes = make("span", { className: "notes faint" });
  #history = document.createElementNS(SVG, "svg");
  #columns = this.#history.appendChild(document.createElementNS(SVG, "path"));
  #bar;
  #row;

  /** @param {Step} step */
  constructor({ system, frames }) {
    // A closure keeps the name of the function that it is in.
    const name = system.name.replace(/\w+::(?!\{)/g, "");
    this.#bar = make("span", { className: "bar", role: "meter", ariaLabel: `Share of ${name}` });
    this.#history.setAttribute("viewBox", `0 0 ${frames} 1`);
    this.#history.setAttribute("preserveAspectRatio", "none");
    this.#history.role = "img";
    this.#history.ariaLabel = `Latest frames of ${name}`;
    const title = make("span", { className: "name", title: system.name }, name);
    const parts = [title, this.#outcome, this.#time, this.#bar, this.#history, this.#worst];
    this.#row = make("div", { className: "system" }, ...parts, this.#notes);
    this.element = make("div", { role: "listitem" }, this.#phase, this.#row);
  }

  /** @param {Step} step */
  show({ system, frames, total, phaseTotal }) {
    this.#phase.hidden = phaseTotal === null;
    setText(this.#phaseName, system.phase);
    setText(this.#phaseTime, formatTime(phaseTotal ?? 0));

    const outcome = !system.allowed ? "off" : system.ran ? "ran" : "skipped";
    setText(this.#outcome, outcome);
    this.#row.dataset.outcome = outcome;
    this.#row.classList.toggle("batched", system.batch !== null);
    this.#row.classList.toggle("last", system.batch_end !== null);
    setText(this.#notes, notesOn(system).join(" · "));

    const [mean, worst] = [meanOf(system), Math.max(0, ...system.micros)];
    const share = total > 0 ? (100 * mean) / total : 0;
    setText(this.#time, worst > 0 ? formatTime(mean) : "");
    setText(this.#worst, worst > 0 ? `max ${formatTime(worst)}` : "");
    this.#bar.ariaValueNow = share.toFixed(0);
    for (const part of ["--len", "--peak"]) this.#bar.style.setProperty(part, `${share}%`);
    const first = frames - system.micros.length;
    const column = (/** @type {number} */ time, /** @type {number} */ at) =>
      time > 0 ? `M${first + at} 1v${(-time / worst).toFixed(2)}h1V1` : "";
    this.#columns.setAttribute("d", system.micros.map(column).join(""));
  }
}

/** @param {System} system */
function notesOn({ sets, conditional, batch, batch_end }) {
  const notes = sets.length > 0 ? [`in ${sets.join(", ")}`] : [];
  if (conditional) notes.push("conditional");
  if (batch !== null) notes.push(`batch ${batch}`);
  if (batch_end) notes.push(`ended by ${batch_end.replaceAll("`", "")}`);
  return notes;
}
