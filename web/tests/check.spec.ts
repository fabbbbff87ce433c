import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { mexcert, project, test, type Site } from "./site";

/** Some forged certificates use up whatever work is allowed, and the longest periods would take minutes. */
const WORK = "100000000";

/** It waits for all the checks, however many they are, and returns how many are said to be valid. */
async function check(site: Site, paths: string[]): Promise<string> {
  await site.tab("Check");
  await site.panel.getByText("Limits").click();
  await site.panel.getByLabel("Steps").fill(WORK);
  await site.choose("Choose certificates", ...paths);
  return site.panel.getByText(/\d+ of \d+ certificates? valid/).innerText({ timeout: 0 });
}

function certificatesIn(folder: string): string[] {
  const names = readdirSync(project(folder), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".cert.json")).map((name) => project(`${folder}/${name}`));
}

test("a dropped certificate is checked and typeset, and rejected once it is changed", async ({ site }) => {
  const path = project("certificates/chocolate-bar/chocolate-bar.smallest_p.cert.json");
  const certificate = readFileSync(path, "utf8");
  await site.drop("true.cert.json", certificate);
  const valid = site.card("true.cert.json");
  await expect(valid.getByRole("heading")).toHaveText("smallest_p proved");
  await expect(valid.locator(".display .katex-html").first()).toHaveText("(4,1,3)∈P");
  const latex = await site.download(site.button("Download as LaTeX"));
  expect(latex.bytes.toString()).toBe(mexcert("explain", path, "--format", "latex"));

  await site.drop("forged.cert.json", certificate.replace("P(4, 1, 3)", "N(4, 1, 3)"));
  await expect(site.card("forged.cert.json").getByRole("heading")).toHaveText("forged.cert.json rejected");
  await expect(site.panel).toContainText("0 of 1 certificate valid.");
  await expect(site.panel).not.toContainText("proved");
});

test("a certificate past a limit is not called false", async ({ site }) => {
  await site.tab("Check");
  await site.panel.getByText("Limits").click();
  await site.panel.getByLabel("Steps").fill("10");
  await site.choose("Choose certificates", project("certificates/nim/nim.bouton.cert.json"));
  await expect(site.panel).toContainText("0 of 1 certificate valid.");
  await expect(site.panel.getByRole("heading")).toHaveText("nim.bouton.cert.json not checked");
});

// An address has 32 bits here and 64 on the command line, and the checker has to agree with itself all the same.
for (const kind of readdirSync(project("tests/forged"))) {
  const paths = kind.includes(".") ? [] : certificatesIn(`tests/forged/${kind}`);
  if (paths.length === 0) continue;
  test(`each forged certificate in ${kind} gets the error that the command line gives`, async ({ site }) => {
    expect(await check(site, paths)).toMatch(/^0 of/);
    const lines = mexcert("verify", "--json", "--work", WORK, ...paths)
      .trim()
      .split("\n");
    const reasons = lines.map((line) => (JSON.parse(line) as { reason: string }).reason);
    // The page sets code in its own font, and spells out a character that cannot be seen.
    const plain = (text: string) => text.replace(/`|\[U\+\w+\]|\p{C}/gu, "");
    const shown = await site.panel.locator("article p").allTextContents();
    expect(shown.map(plain)).toEqual(reasons.map(plain));
  });
}

for (const folder of ["certificates", "tests/version-1", "tests/version-2"]) {
  test(`each certificate in ${folder} is as valid as on the command line, and all its formulas are typeset`, async ({
    site,
  }) => {
    const paths = certificatesIn(folder);
    const summary =
      mexcert("verify", "--work", WORK, ...paths)
        .trim()
        .split("\n")
        .at(-1) ?? "";
    expect(await check(site, paths)).toBe(`${summary}.`);
    for (const card of await site.panel.locator("article", { hasText: "is valid." }).all()) {
      await card.getByText("Read the proof").click();
      await expect(card.locator(".katex").first()).toBeAttached();
      await expect(card.locator(".formula:not(:has(.katex))")).toHaveText([]);
      await card.getByText("Hide the proof").click();
    }
  });
}
