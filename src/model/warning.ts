/** Something that was asked for and is not on the page as asked. `message` ends with the fix. */
export interface Warning {
  code: string;
  message: string;
  block_id?: string;
  page_number?: number;
}
