// A game that stands still. The page behaves alike whether the whole process is halted or only
// `poll` is no longer called.

/** @import { Page } from "playwright-core" */
/** @import { User } from "./user.js" */

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { isInSight, scenario } from "./user.js";

/** @typedef {{ halt(): Promise<void>, resume(): Promise<void> }} Brake */

/**
 * Runs the steps with each way of standing still.
 * @param {string} name
 * @param {(user: User, brake: Brake, page: Page) => Promise<void>} steps
 */
function halted(name, steps) {
  for (const isWhole of [true, false]) {
    scenario(`${isWhole ? "halted" : "not polling"}: ${name}`, (user, page) => {
      const halt = async () => {
        if (isWhole) return void user.game.kill("SIGSTOP");
        await user.hang();
      };
      const resume = async () => {
        if (isWhole) user.game.kill("SIGCONT");
        else user.order("go");
        await eventually(user.waiting, 0);
        await user.watch("status");
      };
      return steps(user, { halt, resume }, page);
    });
  }
}

halted("changes wait, and are made in order unless they are cancelled", async (user, brake, page) => {
  await user.select("hero");
  await brake.halt();
  await user.field("Hero.seed").fill("1");
  await user.keys("Enter");
  await eventually(user.waiting, 1);
  await user.keys("Escape");
  await eventually(user.waiting, 0);
  assert.equal(await user.field("Hero.seed").inputValue(), "18446744073709551615");
  await eventually(user.state, "Not answering");
  await user.field("Hero.brave").uncheck();
  await page.getByRole("button", { name: "Cancel" }).click();
  await eventually(() => user.field("Hero.brave").isChecked(), true);
  for (const health of ["1", "2"]) {
    await user.field("Hero.health").fill(health);
    await user.keys("Enter");
  }
  await eventually(user.waiting, 2);
  await brake.resume();
  assert.equal(await user.alerts(), "");
  assert.equal(await user.reloaded("Hero.health"), "2");
  assert.equal(await user.field("Hero.seed").inputValue(), "18446744073709551615");
  assert.ok(await user.field("Hero.brave").isChecked());
});

halted("every request is seen to wait, and none lands after Escape", async (user, brake) => {
  await user.select("hero");
  await user.press("Edit Hero.mood as JSON");
  await user.button("Calm").waitFor();
  await brake.halt();
  await eventually(user.state, "Not answering");
  for (const button of ["Calm", "Step", "Pause", "Edit Hero.bag as JSON", "Destroy"]) {
    await user.press(button);
    await eventually(user.waiting, 1);
    await user.keys("Escape");
    await eventually(user.waiting, 0);
  }
  await user.keys("/");
  await brake.resume();
  assert.equal(await user.focus(), "Search by name or component");
  await user.settle();
  assert.equal(await user.state(), "Running");
  assert.equal(await user.alerts(), "");
  assert.ok(await user.button("Pause").isVisible());
  assert.ok(await user.field("JSON of Hero.bag").isHidden());
  assert.ok(await user.field("Hero.mood.Chasing.target").isVisible());
});

halted("what has waited lands once, and leaves the keyboard where it is", async (user, brake) => {
  user.order("patrol");
  await user.select("guard");
  await user.press("Edit Route.stops as JSON");
  await user.field("JSON of Route.stops").fill("[1, 2]");
  await brake.halt();
  await eventually(user.state, "Not answering");
  for (const button of ["Apply", "Remove Name", "Remove Name", "Apply", "Edit Route as JSON"]) {
    await user.button(button).press("Enter");
  }
  await eventually(user.waiting, 3);
  await user.keys("/");
  await brake.resume();
  await user.field("JSON of Route").waitFor();
  assert.deepEqual(JSON.parse(await user.field("JSON of Route").inputValue()), { stops: [1, 2] });
  assert.equal(await user.focus(), "Search by name or component");
  assert.equal(await user.alerts(), "");
});

halted("suggested capacities wait with no figures, and can't be copied", async (user, brake, page) => {
  const list = () => user.field("The registry's list").inputValue();
  await user.press("Suggested capacities");
  await eventually(list, (text) => text.includes("objects: 8,"));
  await brake.halt();
  await user.field("Headroom").selectOption("100%");
  await user.field("Headroom").selectOption("300%");
  await eventually(user.waiting, 1);
  assert.equal(await list(), "");
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /saves/);
  assert.ok(await user.button("Copy").isDisabled());
  assert.ok(await isInSight(page.locator("#cancel")));
  await brake.resume();
  assert.match(await list(), /objects: 20,/);
  assert.ok(await user.button("Copy").isEnabled());

  await brake.halt();
  await user.field("Headroom").selectOption("10%");
  await page.locator("#cancel").click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await user.press("Step");
  await eventually(user.waiting, 1);
});

halted("a selection shows what is remembered, and search says why it waits", async (user, brake, page) => {
  const note = () => page.locator("#object-note").innerText();
  await user.select("hero");
  await user.select("sword");
  await brake.halt();
  await user.row("hero").dispatchEvent("mousedown");
  await eventually(note, "· as last seen");
  assert.equal(await user.field("Hero.health").inputValue(), "90");
  await user.row("cave").dispatchEvent("mousedown");
  await eventually(note, "· waiting for the game");
  assert.equal(await user.selected(), "cave");

  const reason = page.getByText("Search and folding need the game to answer");
  await user.field("Search by name or component").fill("sword");
  await reason.waitFor();
  await user.keys("Enter", "Escape");
  await user.field("Search by name or component").fill("dragon");
  await brake.resume();
  await eventually(user.names, ["dragon"]);
  await eventually(user.cards, ["Name"]);
  assert.deepEqual([await user.selected(), await note()], ["cave", ""]);
  assert.ok(await reason.isHidden());
});

scenario("a halted process is reported after two seconds", async (user, page) => {
  // Both timers are the page's, so they fire in order however slow the machine is.
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = (address, options) => {
      const { dataset } = document.body;
      const look = () => address === "api?status" && (dataset.seen ??= dataset.state);
      const timer = setTimeout(look, 2_100);
      return send(address, options).finally(() => clearTimeout(timer));
    };
  });
  await user.watch("status");
  user.game.kill("SIGSTOP");
  assert.equal(await page.locator("body[data-seen]").getAttribute("data-seen"), "stalled");
  assert.equal(await user.state(), "Not answering");
});
