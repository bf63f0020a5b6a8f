use crate::{
    game::Seat,
    ui::{compose::Draft, live},
};
use leptos::prelude::AnyView;

/// What differs between a table on the server and one on the device.
pub trait Venue: Send + Sync {
    /// Under the rules, while codes are chosen.
    fn briefing(&self) -> AnyView;

    /// Under the result.
    fn next_steps(&self) -> Vec<AnyView>;

    /// For a spectator, in place of the keys.
    fn poster(&self) -> AnyView {
        live::nothing()
    }

    /// Beside the guess being typed.
    fn aid(&self, _: Draft) -> AnyView {
        live::nothing()
    }

    /// Under a player's name, in place of the state of their connection.
    fn label(&self, _: Seat) -> Option<AnyView> {
        None
    }
}
