// Small windows, the focus, rows that keep still, and messages that can be read.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { MARKUP, isInSight, scenario } from "./user.js";

/**
 * WCAG's ratio of an element's text to what is behind it.
 * @param {Element} element
 */
function contrastOf(element) {
  const paint = new OffscreenCanvas(1, 1).getContext("2d");
  if (!paint) throw new Error("no canvas");
  const luminanceAfter = (/** @type {string} */ colour) => {
    paint.fillStyle = colour;
    paint.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = [...paint.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const styles = [];
  for (let it = /** @type {Element | null} */ (element); it; it = it.parentElement) {
    styles.unshift(getComputedStyle(it));
  }
  const back = styles.map((style) => luminanceAfter(style.backgroundColor)).at(-1) ?? 0;
  paint.globalAlpha = styles.reduce((alpha, style) => alpha * Number(style.opacity), 1);
  const front = luminanceAfter(getComputedStyle(element).color);
  return Math.max(back, front) / Math.min(back, front);
}

for (const width of [683, 420]) {
  scenario(`at ${width} px the bar, refusals and a pool's list are in sight`, async (user, page) => {
    await page.setViewportSize({ width, height: 560 });
    await user.select("hero");
    await user.enter("Hero.bag.rope", "300");
    await eventually(() => isInSight(page.locator(".problem:visible")), true);
    await user.keys("Escape");
    for (const control of [user.button("Pause"), user.button("Step"), page.getByRole("status")]) {
      assert.ok(await isInSight(control));
    }
    await user.press("Pools");
    await user.press("Sprite");
    await eventually(user.names, ["sword"]);
    assert.ok(await isInSight(user.row("sword")));
    await user.press("Resources");
    await user.enter("Score.points", "3");
    await user.select("sword");
    assert.ok(await isInSight(page.locator("#object-name")));
    user.gameInput.end();
    await eventually(user.state, "Gone");
    assert.ok(await isInSight(page.locator("#banner")));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}

scenario(
  "at 960 px the tree's heading stays in its column",
  async (user, page) => {
    await page.setViewportSize({ width: 960, height: 600 });
    const overflow = () => page.locator("#objects").evaluate((it) => it.scrollWidth - it.clientWidth);
    assert.ok(await isInSight(user.button("Collapse all")));
    assert.equal(await overflow(), 0);
    await user.press("Name");
    await page.getByText("12,005 found").waitFor();
    assert.equal(await overflow(), 0);
  },
  12_000,
);

scenario("at 683 px a refusal stays in sight when another tab is chosen", async (user, page) => {
  await page.setViewportSize({ width: 683, height: 560 });
  const isTold = async (/** @type {RegExp} */ reason) => {
    await eventually(user.alerts, (text) => reason.test(text));
    assert.ok(await isInSight(page.locator(".problem:visible")));
  };
  await user.select("hero");
  await user.field("Hero.health").fill("300");
  await user.press("Resources");
  await isTold(/^Hero.health was not changed: .* expected u8$/);

  await user.enter("Score.points", "-1");
  await isTold(/^invalid .* expected u32$/);
  await user.press("Pools");
  await isTold(/^Score.points was not changed: .* expected u32$/);
  await user.press("Object");
  assert.equal(await user.field("Hero.health").inputValue(), "300");
});

scenario(
  "in a small window each heading of the asteroids game is whole, on one line",
  async (user, page) => {
    await user.select("Kestrel");
    const headings = page.locator(":is(#bar, #tabs, .heading, .tools, .card > header):visible");
    for (const width of [910, 900, 683]) {
      await page.setViewportSize({ width, height: 600 });
      const broken = await headings.evaluateAll((all) =>
        all.flatMap((heading) => {
          const parts = [...heading.querySelectorAll("h1, h2, h3, button, select")];
          const boxes = parts.map((it) => it.getBoundingClientRect()).filter((it) => it.height > 0);
          const wraps = boxes.some((one) => boxes.some((other) => one.bottom <= other.top));
          const titles = [heading, ...heading.querySelectorAll("h1, h2, h3")];
          const isCut = titles.some((it) => it.scrollWidth > it.clientWidth);
          const isTall = titles.slice(1).some((it) => it.clientHeight > 30);
          return wraps || isCut || isTall ? [heading.textContent] : [];
        }),
      );
      assert.deepEqual(broken, [], `at ${width} px`);
    }
  },
  0,
  "inspect",
);

scenario("an empty entry is refused in a whole sentence", async (user) => {
  await user.select("hero");
  await user.enter("Hero.health", "");
  await eventually(user.alerts, "the entry is blank, and must be a whole number in range");
});

scenario("after Enter or Escape keys are shortcuts again, and Tab goes on", async (user) => {
  await user.select("hero");
  await user.enter("Hero.health", "12");
  await user.keys(".");
  await eventually(user.state, "Paused");
  await user.keys("Enter");
  assert.equal(await user.focus(), "Hero.health");
  await user.keys("7", "Escape", "Tab");
  assert.equal(await user.focus(), "Hero.seed");
  await user.keys("Escape", "/");
  assert.equal(await user.focus(), "Search by name or component");
  await user.keys("Escape");
  assert.equal(await user.focus(), "tree");
  assert.equal(await user.reloaded("Hero.health"), "12");
});

scenario("following a link or removing a component keeps the focus near", async (user, page) => {
  await user.select("sword");
  await page.locator("pre").getByRole("link").press("Enter");
  await eventually(user.selected, "hero");
  assert.equal(await user.focus(), "object");
  await user.button("Remove Hero").press("Enter");
  await eventually(user.cards, ["Name", "Timer"]);
  assert.equal(await user.focus(), "Timer");
});

scenario("pools show percentages, and sort, but not under the pointer", async (user, page) => {
  const top = async () => (await page.locator(".pool > .name").allTextContents()).slice(1, 3);
  const shares = () => page.locator(".pool > .share").allTextContents();
  await eventually(async () => (await shares()).slice(0, 5), ["<1%", "<1%", "50%", "25%", "25%"]);
  await user.field("Sort pools").selectOption("Fullest now");
  assert.deepEqual(await top(), ["Timer", "Hero"]);
  await user.button("Timer").hover();
  user.order("draw", "draw", "draw");
  await eventually(shares, (all) => all.includes("100%"));
  assert.deepEqual(await top(), ["Timer", "Hero"]);
  await page.getByRole("status").hover();
  await eventually(top, ["Sprite", "Timer"]);
  await user.field("Sort pools").selectOption("Most memory");
  assert.equal((await top())[0], "Name");
});

scenario("the tree's rows keep their places while the pointer is over them", async (user, page) => {
  await user.select("cave");
  const before = await user.row("cave").boundingBox();
  user.order("melt", "forge", "forge");
  await page.locator("[role=treeitem].left").waitFor();
  await page.getByText("Held still").waitFor();
  await user.watch("rows");
  assert.deepEqual(await user.names(), ["hero", "sword", MARKUP, "cave", "dragon"]);
  assert.deepEqual(await user.row("cave").boundingBox(), before);
  await page.getByRole("status").hover();
  await eventually(user.names, ["hero", "shield", "shield", MARKUP, "cave", "dragon"]);
  assert.ok(await page.getByText("Held still").isHidden());
});

scenario("a card doesn't shrink under the pointer", async (user, page) => {
  await user.select("hero");
  await user.button("Add component").hover({ force: true });
  await user.watch();
  const before = await user.button("Add component").boundingBox();
  user.order("calm");
  await user.field("Hero.mood.Chasing.target").waitFor({ state: "detached" });
  assert.deepEqual(await user.button("Add component").boundingBox(), before);
  await page.getByRole("status").hover();
  const top = async () => (await user.button("Add component").boundingBox())?.y ?? NaN;
  await eventually(top, (now) => now < (before?.y ?? NaN));
});

scenario("a refusal sets names as code, and goes when its cause does", async (user, page) => {
  await user.select("hero");
  await user.press("Remove Timer");
  await eventually(() => page.locator("[role=alert]:visible code").allTextContents(), ["Timer", "Hero"]);
  assert.doesNotMatch(await user.alerts(), /`/);
  await user.press("Remove Hero");
  assert.equal(await user.alerts(), "");

  await user.select("cave");
  user.order("time", "time");
  await page.getByText("100%").first().waitFor();
  await user.press("Add component");
  await eventually(user.alerts, (text) => text.includes("is full"));
  user.order("stop time");
  await eventually(user.alerts, "");
});

scenario("the heading calls an object what the tree does", async (user) => {
  user.order("draw");
  await eventually(user.names, (names) => names.at(-1) === "Sprite");
  await user.page.getByRole("treeitem").last().click();
  await eventually(user.selected, "Sprite");
});

scenario("stopped rows can be read, selected or not, light or dark", async (user, page) => {
  await user.select("hero");
  await user.field("Object allowed").uncheck();
  const texts = page.locator("[role=treeitem].stopped > :is(.name, .components, .code)");
  await eventually(() => texts.count(), 6);
  for (const scheme of ["light", "dark"]) {
    await page.evaluate((it) => void (document.documentElement.style.colorScheme = it), scheme);
    for (const text of await texts.all()) {
      const contrast = await text.evaluate(contrastOf);
      assert.ok(contrast >= 4.5, `${contrast} in ${scheme}`);
    }
  }
});

scenario("an address of an earlier run gets a page that says what to do", async (_, page) => {
  const other = await page.context().newPage();
  await other.goto(new URL("/0123/", page.url()).href);
  assert.match(await other.getByRole("heading").innerText(), /doesn't open the inspector/);
  assert.match(await other.locator("p").innerText(), /open the address that the game printed/);
});
