import { type AssetFolders, useAssetFolders } from "../../assets/folders.ts";
import { useFontsFolder } from "../../text/families.ts";
import { serveJobs, workerSetup } from "../../workers/serve.ts";
import { EDIT_JOBS } from "../edit/jobs.ts";
import { READ_JOBS } from "../jobs.ts";

const folders = workerSetup<AssetFolders>();
useAssetFolders(folders);
if (folders.fonts) useFontsFolder(folders.fonts);
serveJobs({ ...READ_JOBS, ...EDIT_JOBS });
