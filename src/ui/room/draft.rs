//! A code being typed.

use crate::{
    client::Session,
    game::{Code, CodeError, Illegal},
    protocol::Refusal,
};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Draft {
    session: Session,
    code: RwSignal<Code>,
}

impl Draft {
    pub fn new(session: Session) -> Self {
        Self { session, code: RwSignal::new(Code::default()) }
    }

    pub fn code(self) -> Code {
        self.code.get()
    }

    pub fn is_complete(self) -> bool {
        self.session.rules().is_complete(self.code())
    }

    pub fn forbids(self, symbol: u8) -> bool {
        self.session.rules().forbids(self.code(), symbol)
    }

    pub fn start_from(self, code: Code) {
        self.edit(Ok(code));
    }

    /// Fills an empty draft without dismissing the refusal on screen. Newer typing wins.
    pub fn put_back(self, code: Code) {
        if self.code.get_untracked() == Code::default() {
            self.code.set(code);
        }
    }

    pub fn type_symbol(self, typed: char) {
        self.edit(self.session.rules().extend(self.code.get_untracked(), typed));
    }

    pub fn delete(self) {
        self.edit(Ok(self.code.get_untracked().shortened()));
    }

    pub fn paste(self, text: &str) {
        self.edit(self.session.rules().parse(text));
    }

    /// Empties the draft and gives its code, or says why it is not one yet.
    pub fn take(self) -> Option<Code> {
        let code = self.session.rules().parse(&self.code.get_untracked().to_string());
        self.edit(code.map(|_| Code::default()));
        code.ok()
    }

    /// Shows a refusal just as if the room had made it.
    pub fn refuse(self, why: Illegal) {
        self.session.refused.set(Some((Refusal::Illegal(why), None)));
    }

    fn edit(self, edited: Result<Code, CodeError>) {
        match edited {
            Ok(code) => {
                self.session.refused.set(None);
                self.code.set(code);
            }
            Err(why) => self.refuse(why.into()),
        }
    }
}
