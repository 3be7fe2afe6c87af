/** Saving files on the player's device. */
import { attempt } from "../net/actions";
import { fetchOk } from "../net/api";
import { Button, type ButtonProps } from "./Button";

const DOWNLOAD_STARTS_MS = 60_000;

export function saveFile(name: string, file: Blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_STARTS_MS);
}

type Props = Pick<ButtonProps, "look" | "children"> & { url: string; name: string };

/** Saves what a route gives. A plain link could not carry the token that a private server needs. */
export function DownloadButton({ url, name, ...button }: Props) {
  const download = async () => saveFile(name, await (await fetchOk(url)).blob());
  return <Button {...button} icon="download" onClick={() => attempt(download)} />;
}
