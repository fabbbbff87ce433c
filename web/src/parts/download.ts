import { zipSync } from "fflate";
import type { Bytes } from "../service/protocol";

/** A browser may still be reading the address some time after the click. */
const KEPT_MS = 60_000;

export function download(name: string, content: string | Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

/** The files go into a folder of that name. */
export function downloadZip(folder: string, files: Map<string, Bytes>): void {
  download(`${folder}.zip`, zipSync({ [folder]: Object.fromEntries(files) }));
}
