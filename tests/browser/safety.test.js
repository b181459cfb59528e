// What a slip of the hand, a breakpoint or a crash must not cost the user.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { MARKUP, scenario } from "./user.js";

scenario("a double-click removes one component, not the next one too", async (user) => {
  await user.select("sword");
  const box = await user.button("Remove Name").boundingBox();
  const clickAgain = await user.clickOnce(user.button("Remove Name"));
  await eventually(user.cards, ["Sprite"]);
  assert.deepEqual(await user.button("Remove Sprite").boundingBox(), box);
  await clickAgain();
  await user.settle();
  await user.watch();
  assert.deepEqual(await user.cards(), ["Sprite"]);
});

scenario("a double-click on Apply appends one item", async (user) => {
  user.order("patrol");
  await user.select("guard");
  await user.press("Edit Route.stops as JSON");
  await user.field("JSON of Route.stops").fill("[1, 2]");
  await user.button("Apply").dblclick();
  await user.settle();
  assert.equal(await user.reloaded("Route.stops.1"), "2");
  assert.equal(await user.field("Route.stops.2").count(), 0);
});

scenario("the second click on Apply leaves alone the switch that slides there", async (user, page) => {
  user.order("patrol");
  await user.select("guard");
  await user.press("Edit Route.stops as JSON");
  const apply = await user.button("Apply").boundingBox();
  const clickAgain = await user.clickOnce(user.button("Apply"));
  await user.button("Apply").waitFor({ state: "hidden" });
  // Where it ends up depends on the fonts, so it is put exactly there.
  await user.field("Route allowed").evaluate((box, place) => {
    const [left, top, width, height] = place.map((pixels) => `${pixels}px`);
    Object.assign(box.style, { position: "fixed", zIndex: 1, margin: 0, left, top, width, height });
  }, [apply?.x, apply?.y, apply?.width, apply?.height]);
  await clickAgain();
  await user.settle();
  await page.reload();
  assert.ok(await user.field("Route allowed").isChecked());
});

scenario("a double-click opens {} or folds a row once, and steps twice", async (user) => {
  await user.select("hero");
  let clickAgain = await user.clickOnce(user.button("Edit Hero.bag as JSON"));
  await user.field("JSON of Hero.bag").waitFor();
  await clickAgain();
  assert.equal(await user.focus(), "JSON of Hero.bag");

  clickAgain = await user.clickOnce(user.row("cave").locator(".twisty"));
  await user.row("dragon").waitFor({ state: "detached" });
  await clickAgain();
  await user.watch("rows");
  assert.equal(await user.row("dragon").count(), 0);

  await user.press("Pause");
  await eventually(user.state, "Paused");
  await user.watch();
  const ticks = await user.ticks();
  await user.button("Step").dblclick();
  await eventually(user.ticks, ticks + 2);
});

scenario("P pressed twice before the game answers pauses and resumes", async (user, page) => {
  /** @type {boolean[]} */
  const sent = [];
  page.on("response", (reply) => void (reply.url().endsWith("?pause") && sent.push(reply.ok())));
  user.game.kill("SIGSTOP");
  await user.keys("p", "p");
  user.game.kill("SIGCONT");
  await eventually(async () => sent, [true, true]);
  await user.watch("status");
  assert.equal(await user.state(), "Running");
});

scenario(
  "Destroy counts what goes too, outlasts a double-click, and yields to Escape",
  async (user) => {
    await user.select("cave");
    const clickAgain = await user.clickOnce(user.button("Destroy"));
    await eventually(user.alerts, "Its 2,440 descendants would go too. Esc cancels.");
    await clickAgain();
    await user.watch();
    await user.keys("Escape");
    await user.button("Destroy").waitFor();
    assert.equal(await user.alerts(), "");
    await user.watch("rows");
    assert.ok((await user.names()).includes("cave"));
  },
  2_439,
);

scenario("a held Enter doesn't confirm Destroy, and a second press does", async (user, page) => {
  await user.select("sword");
  await user.button("Destroy").focus();
  await page.keyboard.down("Enter");
  await eventually(user.alerts, "No other object would go with it. Esc cancels.");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await user.watch();
  assert.ok(await user.button("Really destroy?").isVisible());
  await user.keys("Enter");
  await eventually(user.names, ["hero", MARKUP, "cave", "dragon"]);
  await eventually(user.focus, "tree");
});

scenario("after the game ends, switches flip back and the last values stay", async (user, page) => {
  await user.select("sword");
  await user.select("hero");
  user.gameInput.end();
  await eventually(user.state, "Gone");
  const ticks = await user.ticks();
  for (const label of ["Object allowed", "Timer allowed", "Hero.brave"]) {
    await user.field(label).click();
    await eventually(user.alerts, (text) => text.includes("the game has gone away"));
    await eventually(() => user.field(label).isChecked(), true);
  }
  await user.press("Timer");
  await user.select("cave");
  assert.match(await user.alerts(), /Its values weren't seen/);
  await user.select("sword");
  assert.match(await page.locator("pre:visible").innerText(), /owner/);
  await user.select("hero");
  assert.equal(await user.ticks(), ticks);
  assert.equal((await user.names()).length, 5);
});

scenario("an entry that is left behind with its object is told of", async (user) => {
  await user.select("hero");
  await user.field("Hero.health").fill("many");
  await user.select("cave");
  await eventually(user.alerts, "Hero.health was not changed: many is not a whole number in range");

  await user.select("hero");
  await user.enter("Hero.seed", "-1");
  await eventually(user.alerts, (text) => text.includes("expected u64"));
  await user.select("cave");
  assert.match(await user.alerts(), /^Hero.seed was not changed: .* expected u64$/);

  await user.select("hero");
  await user.press("Edit Hero.bag as JSON");
  await user.field("JSON of Hero.bag").fill("{}");
  await user.select("cave");
  assert.equal(await user.alerts(), "Hero.bag was not changed: what you typed was never applied");

  await user.select("hero");
  await user.field("Hero.health").fill("5");
  await user.select("cave");
  await eventually(user.alerts, "");
  await user.select("hero");
  await eventually(() => user.field("Hero.health").inputValue(), "5");
});
