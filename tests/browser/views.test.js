// What the page works out for the user.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { MARKUP, scenario } from "./user.js";

scenario(
  "suggested capacities follow the headroom, and can be pasted",
  async (user, page) => {
    await user.press("Suggested capacities");
    const list = () => user.field("The registry's list").inputValue();
    await eventually(list, (text) => text.includes("\n    Name = 1_500, // peak 1_000 of 1_000_000\n"));
    assert.match(await page.getByRole("dialog").innerText(), /This saves [\d.]+ MiB: [\d.]+ KiB in/);
    await user.field("Headroom").selectOption("100%");
    await eventually(list, (text) => text.includes("\nobjects: 2_000,"));
    const text = await list();
    await user.press("Copy");
    await user.button("Copied").waitFor();
    await user.press("Close");

    await user.select("hero");
    await user.press("Edit Hero.bag as JSON");
    await user.field("JSON of Hero.bag").fill("");
    await user.keys("ControlOrMeta+v");
    await eventually(() => user.field("JSON of Hero.bag").inputValue(), text);
  },
  995,
);

scenario("pools show their kind, and a suggestion says which would turn packed", async (user, page) => {
  const pool = (/** @type {string} */ name) => page.locator(".pool", { has: user.button(name) });
  assert.match(await pool("Dusty").innerText(), /direct/);
  assert.match(await pool("Timer").innerText(), /packed/);
  const list = () => user.field("The registry's list").inputValue();
  const warning = page.getByText("turn from direct to packed");
  await user.press("Suggested capacities");
  await eventually(list, (text) => text.includes("Dusty = 8, // never used\n"));
  assert.ok(await warning.isHidden());
  await user.press("Close");

  user.order("dust");
  await pool("Dusty").getByText("peak 1").waitFor();
  await user.press("Suggested capacities");
  await eventually(list, (text) => /Dusty = 2, .* turns packed, 4 keeps it direct/.test(text));
  assert.deepEqual(await warning.locator("code:visible").allTextContents(), ["Dusty"]);
});

scenario("an object shows its template, and a child its path there", async (user, page) => {
  const heading = () => page.locator("#object-head").innerText();
  user.order("spawn");
  await user.select("turret");
  assert.match(await heading(), /from template <b>tank\/turret\n/);
  await page.locator("#object-parent").click();
  await eventually(heading, (text) => text.includes("from template <b>tank\n"));
  await user.select("hero");
  assert.doesNotMatch(await heading(), /template/);
});

scenario("a destroyed object shows no incoming links, and its own are grey", async (user, page) => {
  user.order("follow");
  await user.select("hero");
  await user.field("Linked by Follows").waitFor();
  /** @param {import("playwright-core").Locator} locator */
  const colour = (locator) => locator.evaluate((it) => getComputedStyle(it).color);
  const link = page.getByRole("link", { name: "→" });
  const grey = await colour(page.locator("#object-handle"));
  assert.notEqual(await colour(link), grey);
  user.order("slay");
  await eventually(user.alerts, (text) => text.includes("is gone"));
  assert.ok(await page.getByText("Links that point here").isHidden());
  assert.equal(await colour(link), grey);
});

scenario("an object lists the links that point at it, and each leads back", async (user, page) => {
  await user.select("hero");
  assert.ok(await page.getByText("Links that point here").isHidden());
  user.order(...Array(52).fill("follow"), "haunt");
  const haunts = user.field("Linked by Haunts");
  await eventually(() => haunts.getByRole("link").allTextContents(), [`${MARKUP} 57v1`]);
  assert.match(await haunts.innerText(), /destroyed with this one/);
  const follows = user.field("Linked by Follows");
  assert.match(await follows.innerText(), /^Follows\s+52\s+Follows 5v1[^]+and 2 more$/);

  await user.press("Destroy");
  const warning = "Its 1 descendant and 1 object tied to it by links would go too. Esc cancels.";
  await eventually(user.alerts, warning);
  await follows.getByRole("link").first().click();
  await eventually(user.selected, "Follows");
  await user.press("Remove Follows");
  await eventually(user.cards, []);
  await page.goBack();
  await eventually(() => follows.innerText(), (text) => text.endsWith("and 1 more"));
});

scenario("the schedule shows its order, sets and batches, and what ran", async (user, page) => {
  await user.press("Schedule");
  const systems = page.locator(".system");
  const system = (/** @type {string} */ name) => systems.filter({ hasText: name });
  const order = ["Behaviours", "scout", "listen", "heal", "Behaviours", "celebrate", "Behaviours"];
  await eventually(() => systems.locator(".name").allTextContents(), order);
  const phases = page.locator("#systems h3:visible > :first-child");
  assert.deepEqual(await phases.allTextContents(), ["Fixed", "Update", "Late"]);
  assert.deepEqual((await systems.locator(".notes").allTextContents()).slice(1, 6), [
    "in Look · batch 1",
    "in Look · batch 1 · ended by a constraint",
    "batch 2",
    "",
    "conditional",
  ]);

  const outcome = (/** @type {string} */ name) => system(name).locator(".outcome").textContent();
  const history = () => system("celebrate").locator("path").getAttribute("d");
  await eventually(() => outcome("scout"), "ran");
  assert.deepEqual([await outcome("celebrate"), await history()], ["skipped", ""]);
  const share = async () => Number(await user.field("Share of celebrate").getAttribute("aria-valuenow"));
  assert.equal(await share(), 0);
  await user.enter("Score.points", "100");
  await eventually(() => outcome("celebrate"), "ran");
  await eventually(history, (columns) => (columns?.match(/M/g)?.length ?? 0) > 1);
  await eventually(share, (percent) => percent > 0);
  assert.match(await system("celebrate").innerText(), /max [\d.]+ ms/);
  await user.press("Pools");
  assert.ok(await systems.first().isHidden());
});
