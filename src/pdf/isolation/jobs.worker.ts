import { useFontsFolder } from "../../text/families.ts";
import { EDIT_JOBS } from "../edit/jobs.ts";
import { READ_JOBS } from "../jobs.ts";
import { serveJobs, setup } from "./serve.ts";

if (setup.fontsFolder) useFontsFolder(setup.fontsFolder);
serveJobs({ ...READ_JOBS, ...EDIT_JOBS });
