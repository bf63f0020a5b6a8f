// Every screen of the games on the device, and the review.
import { expect, test } from "../support/fixtures.ts";
import { followHints, lockInBoth, seedChance, takeHint, takeTurn } from "../support/local.ts";
import { LOOKS, checkFor } from "../support/screens.ts";

for (const look of ["phone-light", "desktop-dark", "sideways-light"] as const) {
  test(`the screens of games on the device: ${look}`, async ({ world }) => {
    const ada = await world.player("Ada", LOOKS[look]);
    const isSideways = look.startsWith("sideways");
    const shoot = (screen: string, mayScroll = false) => checkFor(look)(ada, `${look}/${screen}`, mayScroll);

    await seedChance(ada);
    await ada.quickMatch("Duel");
    await ada.link("Play the computer").click();
    await expect(ada.link("Stop looking")).toBeVisible();
    await shoot("computer-choose");
    await ada.link("Stop looking").click();
    await ada.radio("Computer’s level", "Easy").check();
    await ada.lockIn("5281");
    await ada.guess("0123");
    await ada.guess("0124");
    await takeHint(ada);
    await shoot("computer-turn");
    await followHints(ada);
    await shoot("computer-result");
    await ada.button("Review").click();
    await expect(ada.rows("You: guesses reviewed").first()).toBeVisible();
    await shoot("review");

    await ada.open("/play/together?game=duel");
    await lockInBoth(ada);
    await takeTurn(ada, [..."1275", "Guess"]);
    await shoot("hand-over", isSideways);

    await ada.open("/play/solo");
    await ada.radio("Code length", "6").check();
    await shoot("solo-choose", isSideways);
    await ada.tap(["Start", "Red", "Red", "Red", "Blue", "Blue", "Blue", "Guess", "Green"]);
    await expect(ada.rows("Your guesses")).toHaveCount(1);
    await shoot("solo-turn");
    await followHints(ada);
    await shoot("solo-result", isSideways);
    await ada.button("Review").click();
    await expect(ada.rows("You: guesses reviewed").first()).toBeVisible();
    await shoot("solo-review");
  });
}
