import { expect } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Site, test } from "./site";

const HEAP = "game heap\nposition (n)\nmove (n - 1)\nclaim even: P iff n mod 2 = 0";

test("an error is marked at its place, after characters of any width", async ({ site, page }) => {
  await site.type("# 🎲 é\ngame heap\nposition (n)\nmove (n − 1)\nclaim c: n ∈ 𝒫 iff oops = 0");
  await expect(site.remarks).toContainText("Line 5: unknown name oops");
  await expect(site.editor.locator(".cm-lintRange-error")).toHaveText("oops");
  await site.button("Line 5:").click();
  await page.keyboard.type("n");
  await expect(site.remarks).toHaveText("The game heap has 1 claim.");
  await expect(site.editor.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("work survives a reload, an example and a second tab", async ({ site, page, context }) => {
  await site.type(HEAP);
  await page.reload();
  await expect(site.editor).toContainText("claim even");
  await site.gallery.selectOption({ label: "Misère Nim" });
  await page.reload();
  await expect(site.editor).toContainText("game misere_nim");

  const other = new Site(await context.newPage());
  await other.page.goto(".");
  await other.type(HEAP.replace("heap", "second"));
  await expect(site.gallery.getByRole("option", { name: /^second/ })).toBeAttached();
  await site.gallery.selectOption({ label: await site.gallery.getByRole("option", { name: /^heap/ }).innerText() });
  expect((await site.download(site.button("Save"))).bytes.toString()).toBe(HEAP);

  page.once("dialog", (dialog) => void dialog.accept());
  await site.button("Delete").click();
  await page.reload();
  await expect(site.editor).toContainText("game second");
  await expect(site.gallery.getByRole("option", { name: /^heap/ })).toHaveCount(0);
});

test("a link opens the game in another browser, and a link cut short does not", async ({ site, page, browser }) => {
  const game = `# 100% "é" & 中 + #x=1\n${HEAP}`;
  await site.type(game);
  await site.button("Share").click();
  const link = await page.getByLabel("It holds the whole game").inputValue();

  const friend = new Site(await browser.newPage());
  await friend.page.goto(link.slice(0, -12));
  await expect(friend.page.getByRole("alert")).toContainText("This link has been cut short");
  await friend.type("game mine");
  await friend.page.goto(link);
  await expect(friend.remarks).toContainText("The game heap");
  expect((await friend.download(friend.button("Save"))).bytes.toString()).toBe(game);
  await expect(friend.gallery.getByRole("option", { name: /^mine/ })).toBeAttached();

  await friend.type(HEAP.replace("heap", "edited"));
  await friend.page.reload();
  await expect(friend.editor).toContainText("game edited");
  await friend.page.close();
});

test("a file opens as Windows saves it", async ({ site }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const path = join(outputDir, "heap.game.txt");
  writeFileSync(path, `\ufeff${HEAP.replaceAll("\n", "\r\n")}`, "utf16le");
  await site.open(path);
  expect((await site.download(site.button("Save"))).bytes.toString()).toBe(HEAP);
});

test("markup in a game, a link or a certificate stays text", async ({ site, page }) => {
  const markup = `</text><b id="injected">bold</b>`;
  const game = `game heap\nposition (n)\nmove (n - 1)\n# ${markup}\nclaim c: P`;
  await page.goto(`.#${new URLSearchParams({ game, end: "1" })}`);
  await expect(site.editor).toContainText(markup);
  await site.prove();
  const picture = await site.card("c").getByRole("img").getAttribute("src");
  expect(decodeURIComponent(picture ?? "")).toContain("&lt;/text&gt;&lt;b");

  await site.drop("<b id=injected>.json", JSON.stringify({ version: 1, [markup]: 0 }));
  await expect(site.card("<b id=injected>.json")).toContainText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a browser that stores nothing says so, and works all the same", async ({ site, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await site.type(HEAP);
  await expect(page.getByRole("alert")).toContainText("The browser will not store this game");
  await site.prove();
  await expect(site.card("even")).toContainText("even proved");
});
