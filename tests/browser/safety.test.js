// What a slip of the hand, a breakpoint or a crash must not cost the user.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { MARKUP, scenario } from "./user.js";

scenario("a double-click removes one component, not the next one too", async (user, page) => {
  await user.select("sword");
  const box = await user.button("Remove Name").boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await eventually(user.cards, ["Sprite"]);
  assert.deepEqual(await user.button("Remove Sprite").boundingBox(), box);
  await user.clickAgain("Remove Sprite");
  await user.enter("Score.points", "1");
  await user.watch();
  assert.deepEqual(await user.cards(), ["Sprite"]);
});

scenario(
  "Destroy counts what goes too, outlasts a double-click, and yields to Escape",
  async (user) => {
    await user.select("cave");
    await user.press("Destroy");
    await eventually(user.alerts, "Its 2,440 descendants would go too. Esc cancels.");
    await user.clickAgain("Really destroy?");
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

const WAITING = /Waiting for the game to take 1 change/;

scenario("an edit to a halted process is seen to wait, and Escape takes it back", async (user) => {
  await user.select("hero");
  user.game.kill("SIGSTOP");
  await user.field("Hero.health").fill("1");
  await user.keys("Enter");
  await eventually(user.alerts, (text) => WAITING.test(text));
  await user.keys("Escape");
  await eventually(user.alerts, (text) => !WAITING.test(text));
  assert.equal(await user.field("Hero.health").inputValue(), "90");
  user.game.kill("SIGCONT");
  await user.watch();
  assert.equal(await user.reloaded("Hero.health"), "90");
});

scenario("an edit waits for a game that doesn't poll, unless it is cancelled", async (user, page) => {
  await user.select("hero");
  user.order("hang");
  await eventually(user.state, "Not answering");
  await user.field("Hero.brave").uncheck();
  await page.getByRole("button", { name: "Cancel" }).click();
  await eventually(() => user.field("Hero.brave").isChecked(), true);
  await user.field("Hero.health").fill("1");
  await user.keys("Enter");
  await eventually(user.alerts, (text) => WAITING.test(text));
  await user.reply("ping");
  user.order("go");
  await eventually(user.alerts, "");
  assert.equal(await user.reloaded("Hero.health"), "1");
  assert.ok(await user.field("Hero.brave").isChecked());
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
