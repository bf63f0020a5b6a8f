//! A code being put together.

use crate::{
    client::{Line, page},
    game::{Code, CodeError, Rules},
    protocol::Ask,
};
use leptos::prelude::*;

const EMPTY: char = '_';

#[derive(Clone, Copy)]
pub struct Draft {
    line: Line,
    pub rules: Rules,
    state: RwSignal<State>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct State {
    slots: [Option<u8>; 6],
    /// The slot that was tapped, which the next symbol goes into.
    picked: Option<usize>,
}

impl Draft {
    pub fn new(line: Line, rules: Rules) -> Self {
        Self { line, rules, state: RwSignal::new(State::default()) }
    }

    pub fn slots(self) -> Vec<Option<u8>> {
        self.state.read().slots[..self.rules.length()].to_vec()
    }

    /// Where the next symbol goes.
    pub fn cursor(self) -> Option<usize> {
        self.state.read().picked.or_else(|| self.slots().iter().position(Option::is_none))
    }

    /// One character a slot, as [`Self::put_back`] reads it.
    pub fn text(self) -> String {
        self.slots().iter().map(|slot| slot.map_or(EMPTY, |symbol| char::from(b'0' + symbol))).collect()
    }

    /// The code, once every slot is filled.
    pub fn code(self) -> Option<Code> {
        self.rules.parse(&self.text()).ok()
    }

    pub fn forbids(self, symbol: u8) -> bool {
        self.rules.forbids(&self.slots().into_iter().flatten().collect::<Vec<_>>(), symbol)
    }

    pub fn start_from(self, code: Code) {
        self.edit(Ok(self.read(&code.to_string())));
    }

    /// Fills an empty draft without dismissing the refusal on screen. Newer typing wins.
    pub fn put_back(self, text: &str) {
        if self.state.get_untracked() == State::default() {
            self.state.set(self.read(text));
        }
    }

    /// Puts back any code that `code_of` finds in a refused request, so that nothing typed is lost.
    pub fn take_back_refused(self, code_of: fn(&Ask) -> Option<&str>) {
        page::effect(move || {
            if let Some((_, Some(ask))) = &*self.line.refused.read() {
                code_of(ask).inspect(|text| self.put_back(text));
            }
        });
    }

    pub fn type_symbol(self, typed: char) {
        self.edit(untrack(|| {
            let (symbol, place) = (self.rules.symbol(typed)?, self.cursor().ok_or(self.rules.wrong_length())?);
            if self.forbids(symbol) { Err(CodeError::Repeated(symbol)) } else { Ok(self.with(place, Some(symbol))) }
        }));
    }

    /// A tap on a slot steps it to the next symbol, and leaves it picked for a key to overwrite.
    pub fn step(self, place: usize) {
        let (symbols, current) = (self.rules.symbols(), self.state.get_untracked().slots[place]);
        let next = current.map(|symbol| symbol + 1).filter(|next| symbols.contains(next)).unwrap_or(*symbols.start());
        self.edit(Ok(State { picked: Some(place), ..self.with(place, Some(next)) }));
    }

    pub fn delete(self) {
        let State { slots, picked } = self.state.get_untracked();
        self.edit(Ok(self.with(picked.or(slots.iter().rposition(Option::is_some)).unwrap_or(0), None)));
    }

    pub fn paste(self, text: &str) {
        self.edit(self.rules.parse(text).map(|code| self.read(&code.to_string())));
    }

    /// Empties the draft and gives its code, or says why it is not one yet.
    pub fn take(self) -> Option<Code> {
        let code = untrack(|| self.code());
        self.edit(code.map(|_| State::default()).ok_or(self.rules.wrong_length()));
        code
    }

    fn read(self, text: &str) -> State {
        let mut state = State::default();
        for (slot, typed) in state.slots[..self.rules.length()].iter_mut().zip(text.chars()) {
            *slot = self.rules.symbol(typed).ok();
        }
        state
    }

    fn with(self, place: usize, symbol: Option<u8>) -> State {
        let mut slots = self.state.get_untracked().slots;
        slots[place] = symbol;
        State { slots, picked: None }
    }

    fn edit(self, edited: Result<State, CodeError>) {
        match edited {
            Ok(state) => {
                self.line.dismiss_refusal();
                self.state.set(state);
            }
            Err(why) => self.line.refuse(why.into()),
        }
    }
}
