// Prints the table of the page for docs/benchmarks.md. MEXCERT has to be an optimised build, and so does the site.

import { expect } from "@playwright/test";
import { mexcert, project, Site, test } from "./site";

const RUNS = 7;
const WORKS = [
  { example: "chocolate_bar", claim: "repaired", target: "5" },
  { example: "chocolate_bar", claim: "conjecture_2", target: "none" },
  { example: "wythoff", claim: "golden", target: "none" },
];

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;
}

/** From the press of the button to the verdict, as the page itself reports it. */
async function onPage(site: Site, example: string, claim: string): Promise<number> {
  await site.page.goto(".");
  await site.gallery.selectOption(`example.${example}`);
  await site.panel.getByRole("combobox").selectOption(claim);
  await site.prove();
  await expect(site.card(claim).getByRole("heading")).toHaveText(/proved|refuted/);
  return Number(/[\d.]+/.exec(await site.panel.getByText("Finished in").innerText()));
}

test("the page beside the command line", async ({ browser }, { outputDir }) => {
  console.log("| work | the page | `prove` | ratio | target |\n|---|---|---|---|---|");
  for (const { example, claim, target } of WORKS) {
    const pageTimes = [];
    const nativeTimes = [];
    for (let run = 0; run < RUNS; run++) {
      // In a new context the browser has not yet optimised any of the WebAssembly, as at a first visit.
      const page = await browser.newPage();
      pageTimes.push(await onPage(new Site(page), example, claim));
      await page.close();
      const start = performance.now();
      mexcert("prove", project(`web/examples/${example}.game`), "--claim", claim, "--out", outputDir);
      nativeTimes.push((performance.now() - start) / 1000);
    }
    const ours = median(pageTimes);
    const native = median(nativeTimes);
    const cells = [
      `\`${claim}\``,
      `${ours.toFixed(2)} s`,
      `${native.toFixed(2)} s`,
      (ours / native).toFixed(1),
      target,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
});
