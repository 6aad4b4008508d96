/** A picture that has been checked and is ready to embed. */
export interface Image {
  /** A digest of the source bytes: equal ids are stored once in a file. */
  id: string;
  /** The natural size in points, upright. */
  width: number;
  height: number;
}
