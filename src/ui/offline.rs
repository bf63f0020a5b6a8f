//! What stands in for a page that needs the server, while there is no way to it.

use super::{
    parts::{self, face},
    problem, tiles,
};
use crate::{
    client::{install, local::Mode, page},
    game::Game,
};
use leptos::prelude::*;

pub fn offline() -> AnyView {
    return_when_online();
    let why = || "This page needs the server, and comes back by itself. Any seat of yours is kept.".to_owned();
    let children = vec![
        tiles::spinner(),
        parts::paragraph("lead", why),
        parts::link("button primary", Mode::Computer(Game::default()).path(), face("chip", "Play the computer")),
        problem::menu_link(),
    ];
    parts::page(parts::card("centred", "No connection".to_owned(), children))
}

pub fn return_when_online() {
    page::once_hydrated(install::take_up_copy);
    page::once_hydrated(install::return_when_online);
}
