// The page's main jobs, against the running `game.rs`.

/** @import { Page } from "playwright-core" */
/** @import { User } from "./user.js" */

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { MARKUP, scenario } from "./user.js";

scenario("a selected object's fields follow the game", async (user) => {
  assert.deepEqual(await user.names(), ["hero", "sword", MARKUP, "cave", "dragon"]);
  await user.select("hero");
  const ticks = await user.ticks();
  await eventually(user.ticks, (later) => later > ticks);
});

scenario("an edit reaches the game, and 64 bits survive both ways", async (user) => {
  await user.select("hero");
  assert.equal(await user.field("Hero.seed").inputValue(), "18446744073709551615");
  await user.field("Hero.brave").uncheck();
  await user.field("Hero.health").fill("12");
  await user.keys("Tab");
  await user.watch();
  await user.enter("Score.points", "7");
  await user.enter("Hero.seed", "9007199254740993");
  assert.equal(await user.reloaded("Hero.seed"), "9007199254740993");
  assert.equal(await user.field("Hero.health").inputValue(), "12");
  assert.equal(await user.field("Score.points").inputValue(), "7");
  assert.equal(await user.field("Hero.brave").isChecked(), false);
});

scenario("a refresh leaves an edit in progress alone, and Escape drops it", async (user, page) => {
  await user.select("hero");
  await user.field("Timer.ticks").fill("9000");
  await user.watch();
  await page.keyboard.type("000");
  assert.equal(await user.ticks(), 9_000_000);
  await user.keys("Escape");
  assert.ok((await user.ticks()) < 9_000_000);
});

scenario("a refused edit shows why, and stays to be put right", async (user) => {
  await user.select("hero");
  await user.enter("Hero.health", "300");
  await user.watch();
  assert.match(await user.alerts(), /integer 300, expected u8/);
  assert.equal(await user.field("Hero.health").inputValue(), "300");
  await user.enter("Hero.health", "30");
  await eventually(user.alerts, "");
  assert.equal(await user.reloaded("Hero.health"), "30");
});

scenario("a variant is picked, and a None is filled as JSON", async (user, page) => {
  await user.select("hero");
  const dragon = await user.field("Hero.mood.Chasing.target").inputValue();
  await user.press("Edit Hero.mood as JSON");
  await user.press("Calm");
  await user.field("Hero.mood.Chasing.target").waitFor({ state: "detached" });
  await page.getByText("None", { exact: true }).click();
  await user.field("JSON of Hero.friend").fill(JSON.stringify(dragon));
  await user.watch();
  await user.keys("Control+Enter");
  await eventually(() => user.field("Hero.friend").inputValue(), dragon);
});

scenario("a paused game takes one frame a step, and then goes on", async (user) => {
  await user.select("hero");
  await user.press("Pause");
  await eventually(user.state, "Paused");
  await user.watch();
  const ticks = await user.ticks();
  await user.press("Step");
  await user.keys(".");
  await eventually(user.ticks, ticks + 2);
  await user.watch();
  assert.equal(await user.ticks(), ticks + 2);
  await user.press("Resume");
  await eventually(user.ticks, (later) => later > ticks + 10);
});

scenario("switching off greys a subtree and stops a component", async (user, page) => {
  await user.select("hero");
  await user.field("Object allowed").uncheck();
  const greyed = () => page.locator("[role=treeitem].stopped > .name").allTextContents();
  await eventually(greyed, ["hero", "sword"]);
  await user.field("Object allowed").check();
  await eventually(greyed, []);
  await user.field("Timer allowed").uncheck();
  await user.watch();
  const ticks = await user.ticks();
  await user.watch();
  assert.equal(await user.ticks(), ticks);
});

scenario("components are added and removed, and the pool shows it", async (user, page) => {
  const pool = page.locator(".pool", { has: page.getByRole("meter", { name: "Timer" }) });
  const figures = () => pool.locator(".use, .more > :first-child").allTextContents();
  await eventually(figures, ["2 / 4", "peak 2"]);
  await user.select("cave");
  await user.field("Component to add").selectOption("Timer");
  await user.press("Add component");
  await eventually(figures, ["3 / 4", "peak 3"]);
  await user.press("Remove Timer");
  await eventually(figures, ["2 / 4", "peak 3"]);
  await user.select("hero");
  await user.press("Remove Timer");
  await eventually(user.alerts, (text) => text.includes("required by Hero"));
  await user.press("Timer");
  await eventually(user.names, ["hero", MARKUP]);
});

scenario("destroying takes two presses and the whole subtree", async (user) => {
  await user.select("hero");
  await user.press("Destroy");
  await user.watch();
  assert.equal((await user.names())[0], "hero");
  await user.press("Really destroy?");
  await eventually(user.names, [MARKUP, "cave", "dragon"]);
  await eventually(user.alerts, (text) => text.includes("is gone"));
  assert.ok(await user.field("Hero.health").isDisabled());
});

scenario("names, keys, values and errors that look like HTML stay text", async (user, page) => {
  const markup = page.locator("main img, main b");
  await user.select(MARKUP);
  assert.equal(await user.field("Timer.label").inputValue(), MARKUP);
  await user.enter("Timer.ticks", MARKUP);
  await eventually(user.alerts, (text) => text.includes(MARKUP));
  assert.equal(await markup.count(), 0);
  await user.select("hero");
  assert.equal(await user.field(`Hero.bag.${MARKUP}`).inputValue(), "1");
  assert.equal(await markup.count(), 0);
  await user.select("sword");
  assert.match(await page.locator("pre:visible").innerText(), /<b>bold<\/b>/);
  assert.equal(await markup.count(), 0);
  assert.equal(await page.title(), "Game · partwise inspector");
});

scenario("a handle is a link that unfolds the tree, and Back returns", async (user, page) => {
  await user.select("sword");
  await page.locator("pre").getByRole("link").click();
  await eventually(user.selected, "hero");
  await user.press("Collapse all");
  await eventually(user.names, ["hero", MARKUP, "cave"]);
  await page.getByRole("link", { name: "→" }).click();
  await eventually(() => user.row("dragon").getAttribute("aria-selected"), "true");
  await page.goBack();
  await eventually(user.selected, "hero");
});

scenario("the keyboard alone searches, walks, folds and edits", async (user, page) => {
  await user.keys("/");
  await page.keyboard.type("SWO");
  await user.keys("Enter");
  await eventually(user.selected, "sword");
  await user.keys("/", "Backspace", "Tab");
  await eventually(async () => (await user.names()).length, 5);
  await user.keys("ArrowLeft");
  await eventually(user.selected, "hero");
  await user.keys("ArrowLeft");
  await eventually(user.names, ["hero", MARKUP, "cave", "dragon"]);
  await user.keys("ArrowDown", "ArrowDown");
  await eventually(user.selected, "cave");
  // From the object's switch, past Destroy and the card's switch and button, to the name.
  await user.keys("Enter", "Tab", "Tab", "Tab", "Tab");
  await page.keyboard.type("deep.pit");
  await user.keys("Enter");
  await eventually(user.selected, "deep.pit");
  assert.equal(await user.state(), "Running");
  await user.keys("Shift+Tab", "p");
  await eventually(user.state, "Paused");
});

for (const pebbles of [100_000, 400_000]) {
  const name = `only the rows near the screen are fetched from ${pebbles} children`;
  const steps = async (/** @type {User} */ user, /** @type {Page} */ page) => {
    assert.deepEqual(await user.names(), ["hero", "sword", MARKUP, "cave"]);
    await user.select("cave");
    await user.keys("ArrowRight");
    await user.row("pebble 0").waitFor();
    await user.keys("End");
    await eventually(user.selected, "dragon");
    await user.keys("ArrowUp");
    await eventually(user.selected, `pebble ${pebbles - 1}`);
    const [tree, row] = [page.getByRole("tree"), user.row("dragon")];
    const [outer, inner] = [await tree.boundingBox(), await row.boundingBox()];
    assert.ok(outer && inner && Math.abs(outer.y + outer.height - inner.y - inner.height) < 4);

    await tree.evaluate((tree) => tree.scrollTo(0, tree.scrollHeight / 2));
    await user.select(`pebble ${pebbles / 2}`);
    const reply = await user.reply("rows");
    assert.ok((await reply.json()).rows.length < 150);
    await user.field("Search by name or component").fill("pebble 77777");
    await eventually(user.names, ["pebble 77777"]);
  };
  scenario(name, steps, pebbles);
}

scenario(
  "rows hold still while objects above them appear",
  async (user, page) => {
    await user.press("Expand all");
    await user.row("pebble 0").waitFor();
    await page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, 260));
    await user.select("pebble 15");
    const before = await user.row("pebble 15").boundingBox();
    user.gameInput.write("forge\n");
    await eventually(user.names, (names) => names.includes("shield"));
    assert.deepEqual(await user.row("pebble 15").boundingBox(), before);
  },
  100,
);

scenario("the page tells of a game that hangs, comes back and ends", async (user, page) => {
  user.gameInput.write("hang\n");
  await eventually(user.state, "Not answering");
  user.gameInput.write("go\n");
  await eventually(user.state, "Running");
  assert.equal(await user.alerts(), "");
  user.gameInput.end();
  await eventually(user.state, "Gone");
  assert.match(await user.alerts(), /The game has gone away/);
  assert.ok(await page.getByRole("button", { name: "Pause" }).isDisabled());
  assert.equal((await user.names()).length, 5);
});
