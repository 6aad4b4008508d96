import { join } from "@std/path";

/**
 * Has veraPDF check each named file against every standard that the file claims, in one run of the program.
 * Returns, for each name, the standards checked and the rules broken.
 */
export async function verapdf(files) {
  const folder = await Deno.makeTempDir();
  try {
    const names = Object.keys(files);
    await Promise.all(names.map((name, index) => Deno.writeFile(join(folder, `${index}.pdf`), files[name])));
    const { stdout } = await new Deno.Command("verapdf", { args: ["--format", "json", folder] }).output();
    const { jobs } = JSON.parse(new TextDecoder().decode(stdout)).report;
    return Object.fromEntries(jobs.map(({ itemDetails, validationResult = [] }) => [
      names[/(\d+)\.pdf$/.exec(itemDetails.name)[1]],
      {
        standards: validationResult.map(({ profileName }) => /PDF\/\w+-\d\w?/.exec(profileName)[0]).sort(),
        broken: validationResult.flatMap(({ details }) => details.ruleSummaries ?? [])
          .map(({ clause, description, checks }) => `${clause}: ${checks[0]?.errorMessage ?? description}`),
      },
    ]));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
