// The schedule's systems in order, and the time that each takes.

/** @import { System } from "./protocol.d.ts" */
/** @import { Step } from "./system.js" */

import { ask } from "./api.js";
import { find, setText, withCode } from "./dom.js";
import { Feed } from "./feed.js";
import { formatCounted, formatTime } from "./format.js";
import { List } from "./list.js";
import { SystemRow, meanOf } from "./system.js";

const summary = find("schedule-summary", HTMLElement);

/** @type {List<Step, SystemRow>} */
const list = new List(
  find("systems", HTMLElement),
  (step) => String(step.system.id),
  (step) => new SystemRow(step),
);

// The game times its systems only while it is asked. So it is asked with the pane out of sight too,
// and the history is there when the user pauses and turns to it.
new Feed(250, async () => {
  const schedule = await ask("schedule", {});
  const systems = schedule?.systems ?? [];
  const total = sumOf(systems);
  list.show(
    systems.map((system, at) => ({
      system,
      frames: schedule?.room ?? 0,
      total,
      phaseTotal:
        system.phase === systems[at - 1]?.phase
          ? null
          : sumOf(systems.filter((other) => other.phase === system.phase)),
    })),
  );
  const frames = Math.max(0, ...systems.map((system) => system.micros.length));
  if (!schedule) {
    explain("To see it here, call `poll_with(&mut objects, &mut schedule)` in place of `poll`.");
  } else if (schedule.error) {
    explain(schedule.error);
  } else if (systems.length === 0) {
    setText(summary, "The schedule has no systems.");
  } else if (frames === 0) {
    setText(summary, "No frame has run since the page was opened.");
  } else {
    setText(summary, `${formatTime(total)} a frame, over the last ${formatCounted(frames, "frame")}`);
  }
});

/** @param {System[]} systems */
function sumOf(systems) {
  return systems.reduce((sum, system) => sum + meanOf(system), 0);
}

/** @param {string} message */
function explain(message) {
  if (summary.textContent !== message.replaceAll("`", "")) {
    summary.replaceChildren(...withCode(message));
  }
}
