import { saveFile } from "../ui/save-file.ts";
import { fetchFromOwner } from "./client.ts";

/** Saves a file that an export has made. */
export async function download({ id, name }: { id: string; name: string }): Promise<void> {
  saveFile(name, await (await fetchFromOwner(`/api/downloads/${id}`)).blob());
}
