// An edit changes what the user changed, and nothing else.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { scenario } from "./user.js";

scenario("an edit runs no hooks and keeps skipped fields, and Restart runs them", async (user) => {
  user.order("nest");
  await user.select("nest");
  const eggs = async () => (await user.names()).filter((name) => name.startsWith("egg"));
  await user.enter("Nest.warmth", "4");
  await user.press("Edit Nest as JSON");
  await user.applyJson("Nest", (json) => json.replace("4", "5"));
  assert.equal(await user.reloaded("Nest.warmth"), "5");
  await user.page.getByRole("status").hover();
  await eventually(eggs, ["egg 1"]);

  assert.ok(await user.button("Restart Name").isHidden());
  const clickAgain = await user.clickOnce(user.button("Restart Nest"));
  await eventually(eggs, ["egg 1", "egg 2"]);
  await clickAgain();
  await user.settle();
  assert.deepEqual(await eggs(), ["egg 1", "egg 2"]);
});

scenario(
  "the asteroids game goes on however often its flying ship is restarted",
  async (user, page) => {
    await user.field("Search by name or component").fill("has:Sortie");
    const sortie = user.row("sortie").and(page.locator(":not(.stopped)"));
    // The flight may end, or the tutorial may freeze it, just before the pause.
    await eventually(async () => {
      if ((await user.state()) === "Paused") await user.press("Resume");
      await sortie.waitFor();
      await user.press("Pause");
      await eventually(user.state, "Paused");
      await user.watch("rows");
      return sortie.count();
    }, 1);
    await user.select("sortie");
    await page.locator("#object-parent").click();
    await page.getByRole("status").hover();
    for (let restarts = 0; restarts < 6; restarts += 1) {
      const before = await sortie.getAttribute("id");
      await page.getByRole("button", { name: "Restart StateMachine" }).press("Enter");
      const ids = () => sortie.evaluateAll((rows) => rows.map((row) => row.id));
      await eventually(ids, (now) => now.length === 1 && now[0] !== before);
    }
    const frame = () => page.locator("#frame").innerText();
    const paused = await frame();
    await user.press("Resume");
    await eventually(frame, (now) => now !== paused);
    assert.equal(user.game.exitCode, null);
  },
  0,
  "inspect",
);

scenario("a JSON edit keeps what the game has changed since the editor opened", async (user) => {
  await user.select("hero");
  await user.press("Edit Hero as JSON");
  await user.field("JSON of Hero").waitFor();
  user.order("calm");
  await user.field("Hero.mood.Chasing.target").waitFor({ state: "detached" });
  await user.applyJson("Hero", (json) => json.replace('"health": 90', '"health": 80'));
  assert.equal(await user.reloaded("Hero.health"), "80");
  assert.ok(await user.page.getByText("Calm", { exact: true }).isVisible());
});

scenario("a JSON edit inside a variant that the game has left is refused", async (user) => {
  await user.select("hero");
  await user.press("Edit Hero.mood as JSON");
  await user.field("JSON of Hero.mood").waitFor();
  user.order("calm");
  await user.field("Hero.mood.Chasing.target").waitFor({ state: "detached" });
  await user.applyJson("Hero.mood", (json) => json.replace(/"\d+v[^"]+"/, '"dangling"'));
  await eventually(user.alerts, (text) => text.includes("the game has changed what you edited"));
  assert.match(await user.field("JSON of Hero.mood").inputValue(), /dangling/);
});

scenario("a variant's button works after the game has switched, and offers fields", async (user) => {
  await user.select("hero");
  const [json, target] = [user.field("JSON of Hero.mood"), user.field("Hero.mood.Chasing.target")];
  const dragon = await target.inputValue();
  await user.press("Edit Hero.mood as JSON");
  await json.waitFor();
  user.order("calm");
  await target.waitFor({ state: "detached" });
  await user.press("Chasing");
  await eventually(async () => JSON.parse(await json.inputValue()), {
    Chasing: { target: "dangling" },
  });
  await user.applyJson("Hero.mood", (json) => json.replace("dangling", dragon));
  await eventually(() => target.inputValue(), dragon);

  user.order("calm");
  await target.waitFor({ state: "detached" });
  await user.press("Edit Hero.mood as JSON");
  await eventually(() => json.inputValue(), '"Calm"');
  user.order("chase");
  await target.waitFor();
  await user.press("Calm");
  await target.waitFor({ state: "detached" });
});
