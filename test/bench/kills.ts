// Kills the owner at seeded moments: `npm run bench -- kills [count] [seed]`. Any loss ends it with an error.
import { killDuringMigration, killDuringWork } from "../faults/kills.ts";

const [count = 200, seed = 1] = process.argv.slice(2).map(Number);
const inMigrations = Math.ceil(count / 5);
await killDuringMigration(inMigrations, seed);
console.log(`${inMigrations} kills around migrations: each was applied once, after a whole backup`);
const found = await killDuringWork(count - inMigrations, seed);
console.log(`${count - inMigrations} kills amid asks, saves and imports: all ${found} acknowledged results were kept`);
