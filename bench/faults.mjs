// The long fault run: 200 games on each engine through 100 faults and one outage longer than a turn.
// It fails unless everything stored is what the players saw.
//   node faults.mjs [FAULTS=100]
import { runFaults } from "../end2end/support/faults.ts";

for (const engine of /** @type {const} */ (["postgres", "sqlite"])) {
  console.log(engine, await runFaults({ engine, games: 200, faults: Number(process.argv[2] ?? 100), longOutage: true }));
}
