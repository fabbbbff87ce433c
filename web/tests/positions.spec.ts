import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mexcert, project, test, type Site } from "./site";

async function startAt(site: Site, example: string, at: string): Promise<void> {
  await site.gallery.selectOption({ label: example });
  await site.tab("Play");
  await site.panel.getByLabel("Start").fill(at);
  await expect(site.panel.locator(".board .number")).toHaveText(at.match(/\d+/g) ?? []);
}

test("the picture and the table are those of the command line", async ({ site }, { outputDir }) => {
  await site.tab("Picture");
  await site.panel.getByLabel("Parameters").fill("k=5");
  await site.panel.getByLabel("Slices").fill("y=1..4");
  await site.panel.getByLabel("Ring").selectOption("conjecture_2");
  const flags = [project("web/examples/chocolate_bar.game"), "--set", "k=5", "--up-to", "15", "--slice", "y=1..4"];
  mexcert("plot", ...flags, "--claim", "conjecture_2", "--out", join(outputDir, "bar.svg"));
  const svg = readFileSync(join(outputDir, "bar.svg"), "utf8");
  await expect(site.panel.getByRole("img")).toHaveAttribute("src", `data:image/svg+xml,${encodeURIComponent(svg)}`);
  expect((await site.download(site.button("Download picture"))).bytes.toString()).toBe(svg);
  expect((await site.download(site.button("Download table"))).bytes.toString()).toBe(mexcert("table", ...flags));
});

test("each example can be drawn and played with nothing typed", async ({ site }) => {
  for (const label of await site.gallery.getByRole("option").allTextContents()) {
    await site.gallery.selectOption({ label });
    await site.tab("Picture");
    await expect(site.panel.getByRole("img")).toBeVisible();
    await site.tab("Play");
    await expect(site.panel).toContainText(/You have \d+ moves/);
  }
});

test("mexcert wins a won game of Nim, and a move can be taken back", async ({ site }) => {
  await startAt(site, "Nim: the place to start", "1, 2, 3");
  const moves = site.panel.getByRole("group", { name: "Your moves" }).getByRole("button");
  await expect(moves).toHaveText(["(0, 2, 3)", "(1, 0, 3)", "(1, 1, 3)", "(1, 2, 0)", "(1, 2, 1)", "(1, 2, 2)"]);
  await site.button("(1, 0, 3)").click();
  await expect(site.panel).toContainText("mexcert moved to (1, 0, 1).");
  await site.button("(0, 0, 1)").click();
  await expect(site.panel).toContainText("You have no move, so mexcert wins.");
  await site.button("Take back").click();
  await expect(moves).toHaveText(["(0, 0, 1)", "(1, 0, 0)"]);
});

test("in misère play the last mover loses", async ({ site }) => {
  await startAt(site, "Misère Nim", "0, 0, 3");
  await site.panel.getByLabel("Show P and N").check();
  await site.button("(0, 0, 1) P").click();
  await expect(site.panel).toContainText("You have no move, so you win.");
});

test("mexcert plays a sum by its nim-sum", async ({ site }) => {
  await startAt(site, "Kayles: an octal game", "5");
  await site.button("Let mexcert move first").click();
  await expect(site.panel).toContainText("mexcert moved to (2) + (2).");
  await site.button("(1) + (2)").click();
  await expect(site.panel).toContainText("mexcert moved to (1) + (1).");
});

test("a start that is no position is refused", async ({ site }) => {
  await site.tab("Play");
  await site.panel.getByLabel("Start").fill("0, 5, 0");
  await expect(site.panel.getByRole("alert")).toHaveText("(0, 5, 0) is not a position of chocolate_bar.game");
});
