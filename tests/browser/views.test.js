// What the page works out for the user.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";
import { scenario } from "./user.js";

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
