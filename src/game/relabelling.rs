use super::{Code, Rules};
use rand::{Rng, seq::SliceRandom};

/// Renames symbols and shuffles places. Two codes relabelled alike get the same counts as before.
#[derive(Clone, Debug)]
pub struct Relabelling {
    /// By symbol, its new name.
    names: Vec<u8>,
    /// By new place, the old one.
    places: Vec<u8>,
}

impl Relabelling {
    /// Changes nothing.
    pub fn none(rules: Rules) -> Self {
        Self { names: (0..=*rules.symbols().end()).collect(), places: (0..rules.length() as u8).collect() }
    }

    pub fn random(rules: Rules, rng: &mut impl Rng) -> Self {
        let mut relabelling = Self::none(rules);
        relabelling.names[usize::from(*rules.symbols().start())..].shuffle(rng);
        relabelling.places.shuffle(rng);
        relabelling
    }

    pub fn inverse(&self) -> Self {
        let invert = |order: &[u8]| {
            let mut inverse = order.to_vec();
            (0..).zip(order).for_each(|(from, to)| inverse[usize::from(*to)] = from);
            inverse
        };
        Self { names: invert(&self.names), places: invert(&self.places) }
    }

    pub fn apply(&self, code: Code) -> Code {
        let renamed = self.places.iter().map(|place| self.names[usize::from(code.symbols()[usize::from(*place)])]);
        renamed.fold(Code::default(), |code, symbol| code.with(symbol).unwrap_or(code))
    }
}
