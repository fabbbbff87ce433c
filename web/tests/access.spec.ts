import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { project, test } from "./site";

async function tabTo(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error("the Tab key does not lead there");
}

test("the first load is under 3 MB compressed", async ({ site, browser }) => {
  const context = await browser.newContext();
  const paths = new Set<string>();
  context.on("request", (request) => paths.add(request.url().replace(site.page.url(), "") || "index.html"));
  const page = await context.newPage();
  await page.goto(site.page.url());
  await expect(page.getByRole("log")).toContainText("has 2 claims");
  await context.close();
  let bytes = 0;
  for (const path of paths) bytes += gzipSync(readFileSync(project(`web/dist/${path}`))).length;
  console.log(`the first load has ${bytes} bytes under gzip`);
  expect([...paths].filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(bytes).toBeLessThan(3_000_000);
});

test("a game can be typed, proved and played with the keyboard alone", async ({ site, page }) => {
  await tabTo(page, site.editor);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("game heap\nposition (n)\nmove (n - 1)\nclaim c: P iff n = 0");
  await page.keyboard.press("Control+Enter");
  await expect(site.card("c")).toContainText("counterexample: (2)");
  await tabTo(page, site.button("Play from (2)"));
  await page.keyboard.press("Enter");
  await tabTo(page, site.button("(1)"));
  await page.keyboard.press("Enter");
  await expect(site.panel).toContainText("You have no move, so mexcert wins.");
  await tabTo(page, page.getByRole("tab", { name: "Play" }));
  await page.keyboard.press("ArrowLeft");
  await expect(site.panel.getByRole("img")).toBeVisible();
});

const SCREENS = {
  "a phone, in the dark": { viewport: { width: 320, height: 640 }, colorScheme: "dark", hasTouch: true },
  "a desktop": { colorScheme: "light" },
} as const;

for (const [name, screen] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use(screen);
    test("each panel fits the width, and meets the automatic checks of accessibility", async ({ site, page }) => {
      async function look(content: Locator): Promise<void> {
        await expect(content.first()).toBeVisible();
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
        // That rule takes a head with only MathML for an empty one.
        const { violations } = await new AxeBuilder({ page }).disableRules("empty-table-header").analyze();
        expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      }
      await site.panel.getByRole("combobox").selectOption("conjecture_2");
      await site.prove();
      await site.button("Read the proof").click();
      await look(site.panel.locator(".katex"));
      await site.tab("Picture");
      await look(site.panel.getByRole("img"));
      await site.tab("Play");
      await look(site.panel.getByRole("group", { name: "Your moves" }));
      await site.tab("Discover");
      await look(site.button("Discover"));
      await site.tab("Check");
      await site.choose("Choose certificates", project("certificates/octal/kayles.period.cert.json"));
      await look(site.panel.locator(".katex"));
    });
  });
}
