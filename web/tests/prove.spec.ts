import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mexcert, project, test } from "./site";

const BAR = project("web/examples/chocolate_bar.game");
/** True, and beyond every method. */
const ENDLESS_SEARCH = `game squares
position (n)
move (n - s * s) for 1 <= s <= n
claim sparse: P implies grundy(n + 1) <= n + 1`;

/** In the order of their contents, since the page names a certificate after the game and not after its file. */
function contents(files: Uint8Array[]): string[] {
  return files.map((bytes) => Buffer.from(bytes).toString("latin1")).sort();
}

test("it refutes Conjecture 2 and proves the repaired theorem", async ({ site }, { outputDir }) => {
  await site.prove();
  const refuted = site.card("conjecture_2");
  await expect(refuted.getByRole("heading")).toHaveText("conjecture_2 refuted");
  await expect(refuted).toContainText("counterexample: (4, 2, 6) with k = 5");
  await expect(refuted.getByRole("img", { name: "around (4, 2, 6)" })).not.toHaveJSProperty("naturalWidth", 0);
  const proved = site.card("repaired");
  await expect(proved.getByRole("heading")).toHaveText("repaired proved");

  mexcert("prove", BAR, "--out", outputDir);
  for (const card of [refuted, proved]) {
    const { name, bytes } = await site.download(card.getByRole("button", { name: "Download certificate" }));
    expect(bytes.equals(readFileSync(join(outputDir, name))), name).toBe(true);
  }
});

const EXAMPLES = readdirSync(project("web/examples")).map((name) => `web/examples/${name}`);
const OTHER_METHODS = [
  "kayles-recursion",
  "pell-wythoff",
  "fibonacci-nim",
  "halving-bar",
  "chomp-two-rows",
  "octal-165",
];
for (const path of [...EXAMPLES, ...OTHER_METHODS.map((name) => `tests/games/${name}.game`)]) {
  if (project(path) === BAR) continue;
  test(`${path} gets the certificates of the command line`, async ({ site }, { outputDir }) => {
    await site.open(project(path));
    await site.allowAnyTime();
    await site.prove();
    await expect(site.panel.getByText("Finished in")).not.toContainText("unknown");
    const { bytes } = await site.download(site.button("Download all certificates"));
    const zipped = Object.values(unzipSync(bytes)).filter((file) => file.length > 0);
    mexcert("prove", project(path), "--timeout", "100000", "--out", outputDir);
    const written = readdirSync(outputDir).map((name) => readFileSync(join(outputDir, name)));
    expect(contents(zipped)).toEqual(contents(written));
  });
}

test("the appendix and the bundle are those of the command line", async ({ site }, { outputDir }) => {
  await site.open(project("web/examples/misere_nim.game"));
  await site.prove();
  mexcert("bundle", project("web/examples/misere_nim.game"), "--out", outputDir);
  const appendix = await site.download(site.button("Download appendix"));
  expect(appendix.bytes.toString()).toBe(readFileSync(join(outputDir, "appendix.tex"), "utf8"));
  const zipped = unzipSync((await site.download(site.button("Download bundle"))).bytes);
  for (const name of readdirSync(outputDir)) {
    expect(Buffer.from(zipped[`evidence/${name}`] ?? []).toString()).toBe(readFileSync(join(outputDir, name), "utf8"));
  }
});

test("Stop ends a long search, and the next one works", async ({ site, page }) => {
  await site.type(ENDLESS_SEARCH);
  await site.allowAnyTime();
  await site.button("Prove").click();
  await expect(site.panel.getByText(/sparse: table/)).toBeVisible();
  await site.button("Stop").click();
  await expect(site.panel.getByText("Stopped after")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);

  await site.panel.getByLabel("Up to").fill("20");
  await site.prove();
  await expect(site.card("sparse").getByRole("heading")).toHaveText("sparse proved only for coordinates up to 20");
});

test("a search that runs out of time says so", async ({ site }) => {
  await site.type(ENDLESS_SEARCH);
  await site.panel.getByText("Limits").click();
  await site.panel.getByLabel("Seconds").fill("0.5");
  await site.prove();
  await expect(site.card("sparse")).toContainText("sparse unknown");
  await expect(site.card("sparse")).toContainText("not settled in 0.5 s");
});

test("a sweep gives a verdict for each value, and a bad value an error", async ({ site }) => {
  await site.panel.getByRole("combobox").selectOption("repaired");
  await site.panel.getByLabel("Parameters").fill("k = 1, 2, 5");
  await site.prove();
  await expect(site.card("repaired").getByRole("heading")).toHaveText([/only for k = 1/, /only for k = 5/]);
  await expect(site.panel).toContainText("note: repaired: skipping k = 2: outside the claim");
  await site.panel.getByLabel("Parameters").fill("k=five");
  await site.prove();
  await expect(site.panel.getByRole("alert")).toHaveText("--set: five is not a natural number below 2^127");
});

test("a large number keeps its digits", async ({ site }) => {
  await site.type("game far param k position (n) move (n - 1) claim c for k = 1000000000000000000001: N");
  await site.prove();
  await site.button("Play from (0)").click();
  await expect(site.panel.getByLabel("Parameters")).toHaveValue("k=1000000000000000000001");
});

test("a verdict does not pass for one on an edited game, or on another", async ({ site }) => {
  await site.panel.getByRole("combobox").selectOption("conjecture_2");
  await site.prove();
  await site.button("Add it to the game").click();
  await expect(site.remarks).toContainText("has 3 claims");
  await expect(site.panel).toContainText("The game has changed since these results.");
  await site.gallery.selectOption({ label: "Misère Nim" });
  await expect(site.panel.getByRole("article")).toHaveCount(0);
});

test("a deeply nested formula fits the browser's stack", async ({ site }) => {
  const game = (term: string) => `game deep position (n) move (n - 1) claim c: P iff ${term} mod 2 = 0`;
  const nested = (depth: number) => `${"(2 + ".repeat(depth)}n${")".repeat(depth)}`;
  await site.type(game(nested(10_000)));
  await expect(site.remarks).toContainText("nest");
  await site.type(game(`(${nested(60)}${" + 2 * n".repeat(120)})`));
  await site.prove();
  await expect(site.card("c")).toContainText("c proved");
  await site.button("Read the proof").click();
  await expect(site.card("c")).toContainText("Exact statement");
});

test("Discover finds an automaton, and its certificate checks", async ({ site }) => {
  await site.gallery.selectOption({ label: "Mark: a pattern in base 3" });
  await site.tab("Discover");
  await site.button("Discover").click();
  const found = site.panel.getByRole("article").first();
  await expect(found).toContainText("the P-positions are given by an automaton with 3 states");
  await expect(found.getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);
  const { name, bytes } = await site.download(found.getByRole("button", { name: "Download certificate" }));
  await site.drop(name, bytes.toString());
  await expect(site.card(name)).toContainText("p_automaton proved");
});
