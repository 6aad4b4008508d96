// Libraries look for debugging switches as they load, in an environment that the gateway may not read.
import process from "node:process";

process.env = {};
