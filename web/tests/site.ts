// The page as a user works it, and the command line to compare it with.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export function project(path: string): string {
  return resolve(import.meta.dirname, "../..", path);
}

/** Returns what it printed. A refuted or unknown claim is no failure. */
export function mexcert(...words: string[]): string {
  const result = spawnSync(process.env.MEXCERT ?? project("target/debug/mexcert"), words, { encoding: "utf8" });
  expect([0, 1, 3], result.error?.message ?? result.stderr).toContain(result.status);
  return result.stdout;
}

export class Site {
  readonly editor: Locator;
  readonly remarks: Locator;
  readonly panel: Locator;
  readonly gallery: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "The game" });
    this.remarks = page.getByRole("log");
    this.panel = page.getByRole("tabpanel");
    this.gallery = page.getByRole("combobox", { name: "Game" });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  card(name: string): Locator {
    return this.panel.getByRole("article", { name, exact: true });
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async type(game: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(game);
  }

  async choose(label: string, ...files: string[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(label).click()]);
    await chooser.setFiles(files);
  }

  async open(file: string): Promise<void> {
    const before = await this.gallery.inputValue();
    await this.choose("Open", file);
    await expect(this.gallery).not.toHaveValue(before);
  }

  async drop(name: string, content: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, content }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], name));
        return transfer;
      },
      { name, content },
    );
    await this.editor.dispatchEvent("drop", { dataTransfer });
  }

  /** The verdict then does not depend on the speed of the machine. */
  async allowAnyTime(): Promise<void> {
    await this.panel.getByText("Limits").click();
    await this.panel.getByLabel("Seconds").fill("100000");
  }

  async prove(): Promise<void> {
    await this.button("Prove").click();
    await expect(this.panel.getByText("Finished in")).toBeVisible({ timeout: 0 });
  }

  async download(button: Locator): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}

/** Every test also fails if the page throws, breaks its content security policy, or turns to another host. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context, baseURL }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith(String(baseURL)) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    const site = new Site(page);
    await page.goto(".");
    await expect(site.remarks).toContainText("has 2 claims");
    await provide(site);
    expect(faults).toEqual([]);
  },
});
