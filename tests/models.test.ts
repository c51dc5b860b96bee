// Data models, through the TypeScript API.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openStage } from "./support/browser.js";

const body = `<p id="shop" data-model="shop">
  <button data-for="item : items" data-attr-id="item.name" data-event-click="gold = gold - item.price; buy(item, it_index)"
    >{{ item.name }} {{ item.price | coins }};</button></p>`;

test("a model is created, changed and read, and hears back from a real click", async (t) => {
  const { page, stage } = await openStage(t, { body, manualFrames: true });
  const shop = await stage.evaluateHandle(({ ui, log, step }) => {
    ui.setTransform("coins", (price: number) => `${price}c`);
    const shop = ui.createModel("shop", { gold: 10, items: [{ name: "rope", price: 3 }] });
    shop.push("items", { name: "<b>", price: 1 });
    shop.set("items[0].price", 4);
    shop.onChange((path, value) => log.push(`${path}=${value}`));
    shop.onCall<[{ name: string }, number]>("buy", ([item, index], event) => {
      log.push(`${event.eventType} ${item.name}`);
      shop.remove(`/items/${index}`);
    });
    step();
    return shop;
  });
  const text = () =>
    stage.evaluate(({ element, step }) => {
      step();
      return element("shop").getText();
    });
  assert.equal(await text(), "rope 4c;<b> 1c;");

  await page.mouse.click(25, 25);
  assert.equal(await text(), "<b> 1c;");
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["gold=6", "click rope"]);
  assert.deepEqual(await shop.evaluate((shop) => shop.get<object>()), { gold: 6, items: [{ name: "<b>", price: 1 }] });

  const codes = await stage.evaluate(async ({ ui, failure, step }, shop) => {
    const calls = [() => shop.get("gone"), () => shop.set("a[", 1), () => ui.createModel("shop", {})];
    const failures = await Promise.all(calls.map(failure));
    ui.setTransform("coins", () => shop.get("gold"));
    step();
    return failures.map(({ code }) => code);
  }, shop);
  assert.deepEqual(codes, ["no-such-value", "invalid-argument", "second-model"]);
  assert.equal(await text(), "<b> ;", "a transform that calls the runtime fails, and the runtime goes on");
  assert.equal(await stage.evaluate(({ diagnostics }) => diagnostics.at(-1)?.code), "transform-failed");
});
