// Every screen of My games, replays, challenges and the daily code.
import { attempt, challengePath, otherThan, spyOnDailyCode } from "../support/archive.ts";
import { expect, test } from "../support/fixtures.ts";
import { LOOKS, checkFor } from "../support/screens.ts";

for (const look of ["phone-light", "desktop-dark"] as const) {
  test(`the screens of what is kept: ${look}`, async ({ world }) => {
    const ada = await world.player("Ada", { ...LOOKS[look], timezoneId: "UTC" });
    const shoot = (screen: string, mayScroll = true) => checkFor(look)(ada, `${look}/${screen}`, mayScroll);
    const { first, second } = await world.match("Duel", ada, await world.player("Bob"));
    if (first !== ada) await first.guess("9876");
    for (const guess of ["0123", "4567"]) for (const player of [ada, first === ada ? second : first]) await player.guess(guess);
    await ada.guess("5281");
    await ada.link("Replay").click();
    await expect(ada.button("Review")).toBeEnabled();
    await shoot("replay");

    await ada.button("Beat my score").click();
    const [path, cat] = [await challengePath(ada), await world.player("Cat", LOOKS[look])];
    await cat.open(path);
    await checkFor(look)(cat, `${look}/challenge-door`, false);
    await cat.button("Start").click();
    await attempt(cat, "1275");
    await checkFor(look)(cat, `${look}/challenge-board`, false);
    await attempt(cat, "5281");
    await ada.page.reload();
    await shoot("challenge-set");
    await ada.open("/challenge");
    await ada.radio("Rules", "Colours").check();
    await shoot("challenge-new");

    const code = await spyOnDailyCode(world);
    await ada.open("/daily");
    await expect(ada.button("Start")).toBeEnabled();
    await shoot("daily-door");
    await ada.button("Start").click();
    for (const guess of [otherThan(code), code]) await attempt(ada, guess);
    await expect(ada.button("Copy result")).toBeEnabled();
    await shoot("daily-result");

    for (const page of ["me", "me/games", "me/opponents", "me/challenges", "privacy", "me/delete", "me/move"]) {
      await ada.open(`/${page}`);
      await shoot(page.replace("/", "-"));
    }
    await ada.button("Make a code").click();
    await expect(ada.heading("Your one-time code")).toBeVisible();
    await shoot("me-move-code");
  });
}
