// Takes the picture of the page that the README shows.

import { expect } from "@playwright/test";
import { project, test } from "./site";

test.use({ viewport: { width: 1240, height: 766 } });

test("the picture for the README", async ({ site, page }) => {
  await site.prove();
  await expect(site.card("conjecture_2").getByRole("img")).toBeVisible();
  // The time taken would differ from one machine to the next.
  await page.screenshot({ path: project("docs/images/page.png"), style: ".status { display: none !important }" });
});
